"""Looking at a game, as a spectator or as its returning player."""

import asyncio

from _livemines_core.protocol.base import Person
from _livemines_core.protocol.games import GameState, Unwatch, Watch

from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .directory import Directory
from .live_games import LiveGames
from .moves import Moves
from .secrecy import Secrecy


class Watching:
    def __init__(
        self,
        live_games: LiveGames,
        moves: Moves,
        secrecy: Secrecy,
        directory: Directory,
        clock: Clock,
    ) -> None:
        self._live_games = live_games
        self._moves = moves
        self._secrecy = secrecy
        self._directory = directory
        self._clock = clock
        self._reading: dict[tuple[str, ...], asyncio.Future[list[Person]]] = {}

    @handles(Watch)
    async def watch(self, visitor: Visitor, request: Watch) -> GameState:
        return await self.show(visitor, request.game, preview=request.preview)

    @handles(Unwatch)
    async def unwatch(self, visitor: Visitor, request: Unwatch) -> None:
        live = self._live_games.held.get(request.game)
        if live and live.busy and visitor.moved_in == request.game:
            # Moves that were sent before this still get their answers.
            await live.drained()
        self._live_games.unfollow(visitor, request.game)

    async def show(self, visitor: Visitor, identifier: str, *, preview: bool = False) -> GameState:
        """Follow a game. The caller must send the state before it awaits anything."""
        viewer, live = visitor.player.id, self._live_games.get(identifier)
        game = await live.current()
        await self._secrecy.check_visible(game, viewer)
        await live.refresh_result()
        people = await self._people(game.facts.players)

        seat = game.seat_of(viewer)
        if preview and visitor not in live.players:
            seat = None
        if seat is not None and not game.ended:
            await self._moves.pause_if_abandoned(live, seat)
        if len(people) == len(live.people):
            live.people = people
        self._live_games.follow(visitor, live, seat, counted=not preview)
        return live.state(seat, visitor)

    async def _people(self, players: tuple[str, ...]) -> list[Person]:
        """Viewers who arrive together, as when TV moves on, share one reading of the names."""
        if players not in self._reading:
            self._reading[players] = asyncio.ensure_future(self._directory.people(players))
            self._reading[players].add_done_callback(lambda _: self._reading.pop(players))
        return await asyncio.shield(self._reading[players])
