"""The games of a round: dealing, ending and opening them, and telling the race how they stand."""

import asyncio
from collections.abc import Awaitable, Callable, Container, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar

from _livemines_core.events import Event, Kind
from _livemines_core.game import Game
from _livemines_core.levels import LEVELS
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.games import Result
from _livemines_core.race import Race
from _livemines_core.race_scoring import Run, run_of
from _livemines_core.refusal import Refusal, if_found
from _livemines_core.sorts import flags_of

from .._games.clock_steps import allow_for_steps
from .._games.headers import new_header
from .._games.live_games import LiveGames
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .._redis.ids import derived_id
from .store import RaceStore

_PROGRESS_SECONDS = 0.15
_AT_ONCE = 25  # So that a large round holds up nobody's move.

T = TypeVar("T")
R = TypeVar("R")


def games_of(race: Race) -> dict[str, str]:
    """The game of each player who is dealt into the latest round."""
    seated = {seat.player: seat.game for seat in race.seats}
    return {
        player: seated.get(player) or derived_id("race", race.id, str(race.starts_at), player)
        for player in race.dealt
    }


async def _in_groups(work: Callable[[T], Awaitable[R]], items: Iterable[T]) -> list[R]:
    waiting, done = list(items), []
    for first in range(0, len(waiting), _AT_ONCE):
        done += await asyncio.gather(*map(work, waiting[first : first + _AT_ONCE]))
    return done


class RaceGames:
    def __init__(
        self, store: RaceStore, players: PlayerStore, live_games: LiveGames, clock: Clock
    ) -> None:
        self._store = store
        self._players = players
        self._live_games = live_games
        self._clock = clock
        self._moved: dict[str, dict[str, Game]] = {}  # By race, and then by game.
        self._any_moved = asyncio.Event()

    def note_move(self, game: Game) -> None:
        header = game.facts.header
        if header.race and not game.ended:
            self._moved.setdefault(header.race, {})[header.id] = game
            self._any_moved.set()

    async def report_progress(self) -> None:
        """One write for all the moves that a race has had on this node in a short while."""
        while True:
            await self._any_moved.wait()
            self._any_moved.clear()
            with suppress(Refusal):  # The next move makes up for it.
                await self.report_now()
            await asyncio.sleep(_PROGRESS_SECONDS)

    async def report_now(self) -> None:
        moved, self._moved = self._moved, {}
        await asyncio.gather(*map(self._report, moved, moved.values()))

    async def record(self, game: Game, result: Result) -> None:
        """An ending's effect."""
        header = game.facts.header
        if header.race and game.facts.sealed:
            await self._report(header.race, {header.id: game})

    async def barred(self, players: Iterable[str]) -> list[str]:
        """Those who have been deleted or banned, and so are dealt no further game."""
        asked = list(players)
        accounts = await _in_groups(self._players.read, asked)
        return [p for p, it in zip(asked, accounts, strict=True) if it is None or it.banned]

    async def host_is_barred(self, race: Race, connected: Container[str]) -> bool:
        """Whether the race would wait for a host who cannot come back."""
        host = race.hosted_by
        if not host or host in connected or race.under_way or race.over:
            return False
        return bool(await self.barred([host]))

    async def deal(self, race: Race) -> None:
        games = games_of(race)

        async def create(racer: Person) -> Game:
            header = new_header(
                racer,
                race.starts_at,
                id=games[racer.id],
                mode="race",
                race=race.id,
                level=race.level,
                size=LEVELS[race.level],
                **flags_of(race.sort),
                open_boards=race.open_boards,
                listed=race.listed and race.open_boards,
                listed_race=race.listed,
                bitmap=race.bitmap,
                start=race.start,
            )
            return (await self._live_games.create(header, racer)).game

        if created := await _in_groups(create, await self._players.people(games)):
            await self._report(race.id, {game.facts.header.id: game for game in created})

    async def runs(self, race: Race, heard: Mapping[str, Run]) -> dict[str, Run]:
        """By player: what the race has stored or heard, and the rest from the games' logs."""
        games = games_of(race)
        runs = {player: heard[game] for player, game in games.items() if game in heard}
        runs |= {seat.player: seat.run for seat in race.seats if seat.run}
        if race.status == "finished":
            games = {seat.player: seat.game for seat in race.seats if seat.game}
        return runs | await self.read_runs(race, games.keys() - runs.keys())

    async def read_runs(
        self, race: Race, players: Iterable[str], known: Mapping[str, Run] | None = None
    ) -> dict[str, Run]:
        """A deleted player's game is gone, so they have left where they were last `known` to be."""
        if not (wanted := list(players)):
            return {}
        games = games_of(race)
        peek = partial(self._live_games.peek, archived=race.status == "finished")
        found = await _in_groups(peek, (games[player] for player in wanted))

        def left(player: str) -> Run:
            last = (known or {}).get(player) or Run(race.starts_at, race.starts_at)
            return last._replace(status="lost", forfeited=True)

        return {p: run_of(game) if game else left(p) for p, game in zip(wanted, found, strict=True)}

    async def forfeit(self, games: Mapping[str, int | None]) -> None:
        """End each game, unless it has had more than the given number of moves by now."""

        def forfeit(game: str) -> Awaitable[None]:
            moves = games[game]
            return self._append(
                game, Kind.FORFEIT, lambda it: not it.ended and moves in (None, it.counts[0])
            )

        await _in_groups(forfeit, games)

    async def forfeit_player(self, race: Race, player: str) -> None:
        """At once, for one who lost their seat. The race's job would get to it soon after."""
        if race.status == "running" and (game := games_of(race).get(player)):
            await self.forfeit({game: None})

    async def unseal(self, games: Iterable[str]) -> None:
        await _in_groups(
            lambda game: self._append(game, Kind.UNSEAL, lambda it: it.facts.sealed), games
        )

    async def _report(self, race: str, games: Mapping[str, Game]) -> None:
        await self._store.note_runs(race, {key: run_of(game) for key, game in games.items()})

    async def _append(self, game: str, kind: Kind, needed: Callable[[Game], bool]) -> None:
        live, now = self._live_games.get(game), self._clock.now()
        allow_for_steps(live, self._clock, now)

        def decide(current: Game) -> Event | None:
            return Event(kind, max(now, current.at)) if needed(current) else None

        await if_found(live.commit(decide))  # Its player may have been deleted.
