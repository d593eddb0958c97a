"""Looking at a game, as a spectator or as its returning player."""

from _livemines_core.protocol.replies import GameState
from _livemines_core.protocol.requests import Unwatch, Watch

from .._store.store import Store
from .moves import Moves
from .races import Races
from .secrecy import check_visible
from .tables import Tables
from .visitor import Visitor


class Watching:
    def __init__(self, store: Store, tables: Tables, moves: Moves, races: Races) -> None:
        self._store = store
        self._tables = tables
        self._moves = moves
        self._races = races

    async def watch(self, visitor: Visitor, request: Watch) -> GameState:
        return await self.show(visitor, request.game, preview=request.preview)

    async def unwatch(self, visitor: Visitor, request: Unwatch) -> None:
        table = self._tables.held.get(request.game)
        if table and table.busy and visitor.moved_in == request.game:
            # Moves that were sent before this still get their answers.
            await table.drained()
        self._tables.unfollow(visitor, request.game)

    async def show(self, visitor: Visitor, identifier: str, *, preview: bool = False) -> GameState:
        """Follow a game. The caller must send the state before it awaits anything."""
        viewer, table = visitor.player.id, self._tables.get(identifier)
        if (await table.current()).facts.sealed:
            await self._races.release_if_over(table.game)
        game = table.game
        await check_visible(self._store, self._tables, game, viewer)
        people = await self._store.players.people(game.facts.players)

        seat = game.seat_of(viewer)
        if preview and visitor not in table.players:
            seat = None
        if seat is not None and not game.ended:
            now = self._store.clock.now()
            await self._store.players.note_game(viewer, identifier, now, game.facts.header.listed)
            await self._moves.pause_if_abandoned(table, seat)
        if len(people) == len(table.people):
            table.people = people
        self._tables.follow(visitor, table, seat, counted=not preview)
        return table.state(seat)
