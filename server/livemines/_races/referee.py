"""Moving a race along. It is a job on the durable queue, so no node owns a race and none has to
be watching. The job runs after every change and at the next deadline, and may be repeated.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeAlias
from weakref import WeakValueDictionary

from _livemines_core.race import Race
from _livemines_core.race_deadlines import Deadline, deadlines
from _livemines_core.race_scoring import Round, Run
from _livemines_core.refusal import Refusal

from .._bots.house_bots import Bots
from .._games.dealer import Dealer
from .._jobs.runner import JobRunner
from .._redis.clock import Clock
from .._redis.uptime import Uptime
from .games import RaceGames, games_of
from .listing import OpenRaces
from .outages import Outages
from .store import ADVANCE, REPORT, RaceStore

_BOT = "race_bot"
_BOTS_AT_ONCE = 1000
_RETRY_MS = 500
_UNDECIDED_MS = 300  # Progress calls no job, though it can decide a match.

RoundEffect: TypeAlias = Callable[[Round], Awaitable[None]]
"""Hears of each round's result, in order. It may hear of one again, so it has to
key what it writes by the round's race and number.
"""


class Referee:
    def __init__(
        self,
        store: RaceStore,
        games: RaceGames,
        listing: OpenRaces,
        dealer: Dealer,
        bots: Bots,
        jobs: JobRunner,
        clock: Clock,
        uptime: Uptime,
        outages: Outages,
    ) -> None:
        self.effects: list[RoundEffect] = [store.keep_round]
        # These hear of each countdown, perhaps more than once.
        self.on_countdown: list[Callable[[Race], Awaitable[None]]] = []
        self._store = store
        self._games = games
        self._listing = listing
        self._dealer = dealer
        self._bots = bots
        self._queue = jobs.queue
        self._clock = clock
        self._uptime = uptime
        self._outages = outages
        self._advancing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        jobs.register(ADVANCE, self._advance_alone, at_once=256)
        jobs.register(REPORT, self._report)
        jobs.register(_BOT, self._play_bot, at_once=_BOTS_AT_ONCE)

    async def count_down(self, seen: Race, *, advance: bool = True) -> Race:
        """Deal the next round's board and begin its countdown, unless that has been done."""
        seen.check_startable()
        board = await self._dealer.deal_contest(seen.next_level, seen.sort)
        barred = await self._games.barred(seat.player for seat in seen.racers if not seat.pace)

        def begin(race: Race) -> None:
            for player in barred:
                race.leave(player)
            race.count_down(self._clock.now() + race.timing.countdown_ms, *board)

        return await self._step(seen, begin, advance)

    async def _advance_alone(self, identifier: str) -> int | None:
        async with self._advancing.setdefault(identifier, asyncio.Lock()):
            try:
                return await self._advance(identifier)
            except Refusal as refusal:
                if refusal.code == "not_found" and not await self._store.read(identifier):
                    return self._clock.now()  # It expired meanwhile, and its games are yet to open.
                if refusal.retry_ms is None or hasattr(refusal, "is_outage"):
                    raise
                return self._clock.now() + _RETRY_MS  # The dealer is busy, which is no failure.

    async def _advance(self, identifier: str) -> int | None:
        """Take the step that is due, and give when the next one is."""
        race, heard = await self._store.read_with_runs(identifier)
        await self._open_past_games(identifier, race, heard)
        if race is None:
            return None
        connected, now = await self._store.connected(race), self._clock.now()
        if race.note_presence(connected, now):
            await self._step(race, lambda stored: stored.note_presence(connected, now))
        if (host := race.hosted_by) and await self._games.host_is_barred(race, connected):
            race = await self._step(race, lambda stored: stored.leave(host))
        await self._listing.update(race, connected)
        if race.status == "running":
            race = await self._allow_for_outages(race)
            return await self._judge(race, await self._games.runs(race, heard))
        if race.status == "countdown":
            for listener in self.on_countdown:
                await listener(race)
            if any(seat.pace for seat in race.seats):
                self._bots.expect_game()
            due = race.starts_at + race.stepped_ms
            return due if now < due else await self._start(race)
        if race.begins_at is None or race.held:
            return None
        return race.begins_at if now < race.begins_at else await self._begin(race)

    async def _open_past_games(
        self, identifier: str, race: Race | None, heard: dict[str, Run]
    ) -> None:
        """An ended game that reports to a round which is over, as one from before an upgrade."""
        current = race.starts_at if race and race.under_way else None
        past = {game: run for game, run in heard.items() if run.started_at != current}
        await self._games.unseal(game for game, run in past.items() if run.ended)
        await self._store.forget_runs(identifier, past)

    async def _begin(self, race: Race) -> int:
        try:
            await self.count_down(race, advance=False)
        except Refusal as refusal:
            if refusal.code != "forbidden":
                raise
            await self._step(race, Race.miss_start)
        return self._clock.now()

    async def _start(self, seen: Race) -> int:
        now = self._clock.now()
        race = await self._step(seen, lambda stored: stored.close_entries(now))
        if (race.round, race.status) == (seen.round, "countdown"):
            await self._games.deal(race)
            await self._step(race, lambda stored: stored.run(games_of(stored)))
        return now

    async def _allow_for_outages(self, race: Race) -> Race:
        if race.outages_seen is None:
            await self._outages.begin_round(race.id)
        if (total := await self._outages.total_ms()) != race.outages_seen:
            await self._step(race, lambda stored: stored.allow_for_outages(total))
            race.allow_for_outages(total)
        return race

    async def _judge(self, race: Race, runs: dict[str, Run]) -> int:
        games = games_of(race)
        if overdue := self._overdue(race, runs):
            # What was heard may be behind. Only a game's own log can put its racer out.
            runs |= await self._games.read_runs(race, overdue, runs)
            await self._put_out(race, runs, self._overdue(race, runs))
            runs |= await self._games.read_runs(race, overdue, runs)
            await self._store.note_runs(race.id, {games[p]: runs[p] for p in overdue})
        if race.certain_winner(runs, now := self._clock.now()):
            return await self._settle(race, runs, now)
        if due := deadlines(race, runs, self._uptime.since()):
            for seat in race.seats:
                if seat.pace and seat.game and seat.player in due:
                    await self._keep_playing(seat.game)
            next_at = min(due.values()).at
            return min(next_at, now + _UNDECIDED_MS) if race.may_settle_early(runs) else next_at
        await self._outages.end_round(race.id)
        # First the boards, so that whoever hears "finished" can see them.
        await self._games.unseal(games.values())
        await self._step(race, lambda stored: stored.finish(runs, self._clock.now()))
        await self._store.forget_runs(race.id, games.values())
        return self._clock.now()

    async def _settle(self, race: Race, heard: dict[str, Run], now: int) -> int:
        playing = [player for player, run in heard.items() if not run.ended]
        runs = heard | await self._games.read_runs(race, playing, heard)
        games = games_of(race)
        await self._store.note_runs(race.id, {games[player]: runs[player] for player in playing})
        await self._step(race, lambda stored: stored.settle(runs, now))
        return now

    def _overdue(self, race: Race, runs: dict[str, Run]) -> dict[str, Deadline]:
        due, now = deadlines(race, runs, self._uptime.since()), self._clock.now()
        return {player: deadline for player, deadline in due.items() if deadline.at <= now}

    async def _put_out(
        self, race: Race, runs: dict[str, Run], overdue: dict[str, Deadline]
    ) -> None:
        def note_reasons(stored: Race) -> None:
            for seat in stored.seats:
                if seat.player in overdue:
                    seat.out = overdue[seat.player].reason

        await self._step(race, note_reasons)
        games = games_of(race)
        await self._games.forfeit(
            {
                games[player]: runs[player].moves if reason in ("idle", "absent") else None
                for player, (_, reason) in overdue.items()
            }
        )

    async def _step(
        self, seen: Race, edit: Callable[[Race], object], advance: bool = False
    ) -> Race:
        """Edit the race, unless another node has moved it on already."""

        def unless_moved(race: Race) -> object:
            return edit(race) if (race.round, race.status) == (seen.round, seen.status) else None

        return await self._store.change(seen.id, unless_moved, advance=advance)

    async def _keep_playing(self, game: str) -> None:
        if not await self._queue.holds(_BOT, game):
            await self._queue.add(_BOT, game)

    async def _play_bot(self, identifier: str) -> int | None:
        """This job lasts as long as the bot's game. If its node dies, another takes it over."""
        try:
            header = await self._bots.header_of(identifier)
            race = await self._store.read(header.race or "")
            if race and (seat := race.seat_of(header.owner)) and seat.pace:
                await self._bots.play(identifier, seat.pace, seat.ladder_bot)
        except Refusal as refusal:
            return None if refusal.code == "not_found" else self._clock.now() + _RETRY_MS
        return None

    async def _report(self, race: str) -> None:
        while stored := await self._store.first_unreported(race):
            finished = Round.model_validate_json(stored)
            for effect in self.effects:
                await effect(finished)
            await self._store.mark_reported(race, stored)
