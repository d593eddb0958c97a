"""Looking at a game, as a spectator or as its returning player."""

from _livemines_core.protocol.games import GameState, Unwatch, Watch

from .._messaging.visitor import Visitor
from .._races.races import Races
from .._redis.store import Store
from .live_games import LiveGames
from .moves import Moves
from .secrecy import check_visible


class Watching:
    def __init__(self, store: Store, live_games: LiveGames, moves: Moves, races: Races) -> None:
        self._store = store
        self._live_games = live_games
        self._moves = moves
        self._races = races

    async def watch(self, visitor: Visitor, request: Watch) -> GameState:
        return await self.show(visitor, request.game, preview=request.preview)

    async def unwatch(self, visitor: Visitor, request: Unwatch) -> None:
        live = self._live_games.held.get(request.game)
        if live and live.busy and visitor.moved_in == request.game:
            # Moves that were sent before this still get their answers.
            await live.drained()
        self._live_games.unfollow(visitor, request.game)

    async def show(self, visitor: Visitor, identifier: str, *, preview: bool = False) -> GameState:
        """Follow a game. The caller must send the state before it awaits anything."""
        viewer, live = visitor.player.id, self._live_games.get(identifier)
        if (await live.current()).facts.sealed:
            await self._races.release_if_over(live.game)
        game = live.game
        await check_visible(self._store, self._live_games, game, viewer)
        people = await self._store.players.people(game.facts.players)

        seat = game.seat_of(viewer)
        if preview and visitor not in live.players:
            seat = None
        if seat is not None and not game.ended:
            now = self._store.clock.now()
            await self._store.players.note_game(viewer, identifier, now, game.facts.header.listed)
            await self._moves.pause_if_abandoned(live, seat)
        if len(people) == len(live.people):
            live.people = people
        self._live_games.follow(visitor, live, seat, counted=not preview)
        return live.state(seat)
