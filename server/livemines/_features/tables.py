"""The games that this node holds: who follows which, and when each can be let go."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from _livemines_core.events import Event, Header
from _livemines_core.game import Game
from _livemines_core.protocol.replies import Person, Watchers
from _livemines_core.refusal import Refusal

from .table import Table, Venue
from .visitor import Visitor

_LINGER_MS = 3000
_POLL_MS = 3000
_POLL_DORMANT_MS = 15_000
_DORMANT_MS = 60_000
_TALLY_MS = 3000
_TALLY_FRESH_MS = 10_000
_SWEEP_SECONDS = 0.5
_SWEEP_SLICE = 100


class _AwaitedTurn:
    def __init__(self, decide: Callable[[Game], Event | None]) -> None:
        self._decide = decide
        self.outcome: asyncio.Future[Event | None] = asyncio.get_running_loop().create_future()

    def decide(self, game: Game) -> Event | None:
        return self._decide(game)

    def done(self, event: Event | None) -> None:
        if not self.outcome.done():
            self.outcome.set_result(event)

    def refuse(self, refusal: Refusal) -> None:
        if not self.outcome.done():
            # A copy each: one exception raised in many tasks would gather all their tracebacks.
            self.outcome.set_exception(Refusal(refusal.code, refusal.message, refusal.retry_ms))


class HeldTable(Table):
    """A table, with its subscription and its count of spectators on all nodes."""

    channel: str | None = None
    last_mover: Visitor | None = None
    last_move: Event | None = None
    reported = 0
    reported_at = 0
    spectators = 0
    spectators_at = 0

    async def commit(self, decide: Callable[[Game], Event | None]) -> Event | None:
        """Store the event that `decide` gives for the current game, if it gives one."""
        self.submit(turn := _AwaitedTurn(decide))
        return await turn.outcome

    async def current(self) -> Game:
        await self.commit(lambda game: None)
        return self.game

    async def drained(self) -> None:
        """Wait until the turns submitted so far have had their answers."""
        with suppress(Refusal):
            await self.current()

    def hear(self, message: bytes) -> None:
        if message.startswith(b"spectators "):
            self.tell_spectators(int(message.split()[1]))
        else:
            self.ring()

    def tell_spectators(self, count: int) -> None:
        if count or self.spectators:
            for player in self.players:
                player.tell(Watchers(game=self.id, count=count))
        self.spectators, self.spectators_at = count, self._store.clock.now()


class Tables:
    def __init__(self, venue: Venue, games_per_connection: int) -> None:
        self._venue = venue
        self._store = venue.store
        self._games_per_connection = games_per_connection
        self.held: dict[str, HeldTable] = {}

    def get(self, game: str) -> HeldTable:
        """The table of a game that may not exist. Its first round finds out."""
        table = self.held.get(game)
        if table is None:
            table = self.held[game] = HeldTable(game, self._venue)
        return table

    async def peek(self, game: str) -> Game | None:
        """A game as it stands, or None if there is none."""
        try:
            return await self.get(game).current()
        except Refusal as refusal:
            if refusal.code == "not_found":
                return None
            raise

    async def create(self, header: Header, owner: Person) -> HeldTable:
        """Start a game, or find it started if its id is not new."""
        created, _ = await asyncio.gather(
            self._store.logs.create(header),
            self._store.players.note_game(owner.id, header.id, header.created_at, header.listed),
        )
        table = self.get(header.id)
        if created and not table.records and not table.busy:
            table.adopt(header, owner)
        else:
            await table.current()
        return table

    def follow(
        self, visitor: Visitor, table: HeldTable, seat: int | None, *, counted: bool = True
    ) -> None:
        if not visitor.present:
            return
        if self.held.setdefault(table.id, table) is not table:
            raise Refusal("unavailable", "The game was being reloaded. Try again.", 0)
        table.players.pop(visitor, None)
        table.audience.members.pop(visitor, None)
        if seat is None:
            table.audience.members[visitor] = counted
        else:
            table.players[visitor] = seat
        self._tune(table)
        visitor.games.pop(table.id, None)
        visitor.games[table.id] = None
        while len(visitor.games) > self._games_per_connection:
            self.unfollow(visitor, next(iter(visitor.games)))

    def unfollow(self, visitor: Visitor, game: str) -> None:
        visitor.games.pop(game, None)
        if table := self.held.get(game):
            table.audience.members.pop(visitor, None)
            if table.players.pop(visitor, None) is not None and not table.players:
                table.unlist()
            self._tune(table)

    def _tune(self, table: HeldTable) -> None:
        """Listen on the channel that says who is here, or on none."""
        wanted = None
        if table.players:
            wanted = table.keys.players
        elif table.audience.members:
            wanted = table.keys.spectators
        if wanted != table.channel:
            if table.channel:
                self._store.feed.unlisten(table.channel, table.hear)
            if wanted:
                self._store.feed.listen(wanted, table.hear)
            table.channel = wanted

    async def sweep_forever(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            tables = list(self.held.values())
            for first in range(0, len(tables), _SWEEP_SLICE):
                now = self._store.clock.now()
                tallies = [t for t in tables[first : first + _SWEEP_SLICE] if self._tend(t, now)]
                with suppress(Refusal):
                    await asyncio.gather(*(self._report_spectators(t, now) for t in tallies))
                await asyncio.sleep(0)
            del tables

    def _tend(self, table: HeldTable, now: int) -> bool:
        """Drop or check a quiet table. Gives whether its spectators are due to be reported."""
        quiet_ms = now - table.checked_at
        if table.channel is None:
            if quiet_ms > _LINGER_MS and not table.busy:
                del self.held[table.id]
        elif quiet_ms > (_POLL_MS if now - table.game.at < _DORMANT_MS else _POLL_DORMANT_MS):
            # A lost last message leaves no gap that would give it away.
            if not table.game.ended or table.game.facts.sealed:
                table.ring()
            else:
                table.checked_at = now
        if table.spectators and now - table.spectators_at > _TALLY_FRESH_MS:
            table.tell_spectators(0)
        if not table.audience.members and not table.reported:
            return False
        ours = 0 if table.game.ended else sum(table.audience.members.values())
        due = ours != table.reported or (ours > 0 and now - table.reported_at > _TALLY_MS)
        table.reported = ours
        return due

    async def _report_spectators(self, table: HeldTable, now: int) -> None:
        table.reported_at = now
        await self._store.logs.count_spectators(table.id, table.reported, now, _TALLY_FRESH_MS)
