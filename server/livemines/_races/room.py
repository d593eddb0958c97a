"""A race as the people who follow it on this node see it. It is read again when it changes."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field
from weakref import WeakSet

from _livemines_core.protocol.base import Person
from _livemines_core.race import Race
from _livemines_core.refusal import Refusal

from .._games.live_games import LiveGames
from .._messaging.slices import in_slices
from .._messaging.subscriptions import Subscription, Subscriptions
from .._messaging.visitor import Visitor
from .._players import notices
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .._redis.pubsub import PubSub
from .games import RaceGames
from .standings import Standings
from .store import PROGRESS, RaceStore, no_such_race, presence_channel, race_key

_SETTLE_MS = 250  # For a subscription to reach Redis, which it does by another connection.
_SLICE = 16
# A larger race is sent less often, since there is more of it and there are more to send it to.
_REST_SECONDS_PER_SEAT = 0.001
_PROGRESS_SECONDS_PER_SEAT = 0.005


@dataclass(frozen=True)
class Rooms:
    store: RaceStore
    games: RaceGames
    players: PlayerStore
    live_games: LiveGames
    subscriptions: Subscriptions
    pubsub: PubSub
    clock: Clock
    compact: WeakSet[Visitor] = field(default_factory=WeakSet)

    async def follow(self, visitor: Visitor, race: str, ref: int | None = None) -> None:
        """Send the race now and on every change, and a racer their game when a round starts."""
        await self.subscriptions.follow(visitor, "race", race, lambda: _Room(self, race), ref)


class _Room(Subscription):
    def __init__(self, rooms: Rooms, identifier: str) -> None:
        super().__init__(race_key(identifier))
        self._rooms = rooms
        self._id = identifier
        self._people: dict[str, Person] = {}
        self._present: set[str] = set()
        self._handed: dict[Visitor, str] = {}
        self._steps = rooms.clock.steps
        self._shown: object = None
        self._progress_seconds = 0.0
        self._progress_timer: asyncio.TimerHandle | None = None

    def notify(self, message: bytes = b"") -> None:
        if message != PROGRESS:
            super().notify()
        elif self._progress_timer is None:
            loop = asyncio.get_running_loop()
            self._progress_timer = loop.call_later(self._progress_seconds, self._show_progress)

    def on_unfollow(self, visitor: Visitor) -> None:
        self._handed.pop(visitor, None)
        if visitor.player.id in self._present:
            self.notify()

    async def run(self) -> None:
        rooms = self._rooms
        rooms.pubsub.listen(notices.CHANNEL, self._forget_names)
        try:
            while self.followers:
                await super().run()
                if self._present:
                    self._be_present(set())
                    with suppress(Refusal):  # The race's next step notices as well.
                        await rooms.store.advance_at(self._id, rooms.clock.now() + _SETTLE_MS)
        finally:
            rooms.pubsub.unlisten(notices.CHANNEL, self._forget_names)
            self._be_present(set())

    async def refresh(self, asker: Visitor | None = None, ref: int | None = None) -> None:
        """An asker is answered alone. The others hear of a change from the race's channel."""
        async with self._reading:
            race, standings = await self._read()
            compact, fingerprint = self._rooms.compact, standings.fingerprint()
            if asker:
                asker.tell(standings.state(asker.player.id, asker in compact), ref)
                if fingerprint != self._shown and len(self.followers) > 1:
                    self._shown = None
                    self.notify()
                else:
                    self._shown = fingerprint
            elif fingerprint != self._shown:
                self._shown = fingerprint
                async for some in in_slices(list(self.followers), _SLICE):
                    for visitor in filter(self.followers.__contains__, some):
                        visitor.send(standings.frame(visitor.player.id, visitor in compact))
            if race.status == "running":
                await self._hand_out_games(race, [asker] if asker else list(self.followers))

    async def _read(self) -> tuple[Race, Standings]:
        rooms = self._rooms
        race, heard = await rooms.store.read_with_runs(self._id)
        if (race := race or await rooms.store.read(self._id, archived=True)) is None:
            raise no_such_race(self._id)
        await self._note_presence(race)
        runs = await rooms.games.runs(race, heard) if race.status != "countdown" else {}
        people = self._people
        named = {seat.player for seat in race.seats} | ({race.winner} if race.winner else set())
        people |= {it.id: it for it in await rooms.players.people(named - people.keys())}

        now, away_ms = rooms.clock.now(), race.timing.away_ms
        # The regular look finds the racers of a node that died, which could tell nobody.
        away_in = (seat.seen_at + away_ms - now for seat in race.seats if not seat.connected)
        self.poll_seconds = (min([away_ms, *(ms for ms in away_in if ms >= 0)]) + 10) / 1000
        self.rest_seconds = 0.02 + len(race.seats) * _REST_SECONDS_PER_SEAT
        self._progress_seconds = len(race.seats) * _PROGRESS_SECONDS_PER_SEAT
        return race, Standings(race, runs, people, now)

    async def _note_presence(self, race: Race) -> None:
        """Show who is connected now. If the race has it otherwise, its job stores the change."""
        rooms = self._rooms
        members = {seat.player for seat in race.racers} | {race.hosted_by}
        here = {visitor.player.id for visitor in self.followers if visitor.player.id in members}
        host_moved = race.hosted_by in here ^ self._present
        gone = self._present - here
        # A clock that is set back puts the race's job off by as much.
        stepped, self._steps = self._steps != rooms.clock.steps, rooms.clock.steps
        self._be_present(here)
        connected, now = await rooms.store.connected(race) | here, rooms.clock.now()
        host_moved = host_moved or await rooms.games.host_is_barred(race, connected)
        if race.note_presence(connected, now) or host_moved or gone or stepped:
            with suppress(Refusal):  # A full Redis can still be read.
                await rooms.store.advance_at(self._id, now + _SETTLE_MS)

    def _be_present(self, players: set[str]) -> None:
        pubsub = self._rooms.pubsub
        for player in players - self._present:
            pubsub.listen(presence_channel(self._id, player), self.notify)
        for player in self._present - players:
            pubsub.unlisten(presence_channel(self._id, player), self.notify)
        self._present = players

    async def _hand_out_games(self, race: Race, visitors: list[Visitor]) -> None:
        live_games, games = self._rooms.live_games, {s.player: s.game for s in race.seats}

        async def hand(visitor: Visitor, game: str) -> None:
            if await live_games.peek(game) and game not in visitor.games:
                live_games.follow(visitor, live := live_games.get(game), seat=0)
                visitor.tell(live.state(0, visitor))
            if visitor in self.followers:
                self._handed[visitor] = game

        owed = [(visitor, games.get(visitor.player.id)) for visitor in visitors]
        await asyncio.gather(
            *(hand(it, game) for it, game in owed if game and self._handed.get(it) != game)
        )

    def _show_progress(self) -> None:
        self._progress_timer = None
        self.notify()

    def _forget_names(self, message: bytes) -> None:
        self._people = {}
        self.notify(PROGRESS)
