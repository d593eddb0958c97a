"""Looking at a game, as a spectator or as its returning player."""

from functools import partial

from _livemines_core.game import Game
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.games import GameState, Unwatch, Watch
from _livemines_core.visibility import is_secret

from .._cache import Cache
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .directory import Directory
from .live_games import HeldGame, LiveGames
from .moves import Moves
from .secrecy import Secrecy

_THUMBNAIL_FRESH_MS = 500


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
        # Viewers who arrive together, as when TV moves on, share one reading of the names.
        self._people = Cache[list[Person]](most=0)
        self._thumbnails: dict[HeldGame, tuple[Game, bytes]] = {}
        self._thumbnails_at = 0

    @handles(Watch)
    async def watch(self, visitor: Visitor, request: Watch) -> GameState | None:
        if request.preview:
            visitor.tell_encoded(await self._thumbnail(visitor, request.game), request.ref)
            return None
        return await self.show(visitor, request.game)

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
        players = game.facts.players
        people = await self._people.get(players, partial(self._directory.people, players))

        seat = game.seat_of(viewer)
        if preview and visitor not in live.players:
            seat = None
        if seat is not None and not game.ended:
            await self._moves.pause_if_abandoned(live, seat)
        if len(people) == len(live.people):
            live.people = people
        self._live_games.follow(visitor, live, seat, counted=not preview)
        return live.state(seat, visitor)

    async def _thumbnail(self, visitor: Visitor, identifier: str) -> bytes:
        """Everyone on Live asks for the same new game, so they share one look at Redis."""
        live, now = self._live_games.get(identifier), self._clock.now()
        if abs(now - self._thumbnails_at) > _THUMBNAIL_FRESH_MS:
            self._thumbnails, self._thumbnails_at = {}, now
        if visitor not in live.players and live in self._thumbnails:
            self._live_games.follow(visitor, live, None, counted=False)
            game, frame = self._thumbnails[live]
            if game is live.game:
                return frame
            state = live.state(None)
        else:
            state = await self.show(visitor, identifier, preview=True)
        frame = state.encode()
        if state.seat is None and not is_secret(live.game, now):
            self._thumbnails[live] = live.game, frame
        return frame
