"""The pointer's requests: a player's batches, and the paths of a replay."""

from _livemines_core.protocol.pointers import (
    GetPointers,
    MovePointer,
    PointerMoved,
    PointerPath,
    Pointers,
)

from .._games.live_games import LiveGames
from .._games.secrecy import Secrecy
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .pointer_relay import TOPIC, PointerRelay, announcement
from .pointer_store import PointerStore

_LATEST_BATCH_MS = 10_000  # After the game's end.


class PointerRequests:
    def __init__(
        self, store: PointerStore, live_games: LiveGames, secrecy: Secrecy, clock: Clock
    ) -> None:
        self._store = store
        self._live_games = live_games
        self._secrecy = secrecy
        self._clock = clock
        live_games.topics[TOPIC] = PointerRelay().hear

    def take(self, visitor: Visitor, batch: MovePointer) -> None:
        """Outside the connection's queue. It never waits, loads a game or refuses."""
        live = self._live_games.held.get(batch.game)
        if not (live and live.records):
            return
        game, player = live.game, visitor.player.id
        seat, ended_at = game.seat_of(player), game.facts.ended_at
        if seat is None or game.facts.header.rules.imported:
            return
        if ended_at is not None and self._clock.now() - ended_at > _LATEST_BATCH_MS:
            return
        announced = b""
        if live.spectators or any(live.audience.members.values()) or len(game.facts.players) > 1:
            moved = PointerMoved.model_construct(game=live.id, seat=seat, path=batch.path)
            announced = announcement(seat, moved.encode())
        kept = batch.path if batch.keep and game.status != "ready" else None
        if kept or announced:
            self._store.add(game, player, kept, announced)

    @handles(GetPointers, slow=True)
    async def pointers(self, visitor: Visitor, request: GetPointers) -> Pointers:
        game, _ = await self._secrecy.revealed_log(request.game, visitor.player.id)
        paths = [
            PointerPath.model_construct(game=request.game, seat=seat, path=steps)
            for seat, player in enumerate(game.facts.players)
            if (steps := await self._store.steps(game, player))
        ]
        return Pointers.model_construct(game=request.game, paths=paths)
