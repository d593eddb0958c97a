"""Replay files, kept as ended games. They have no ending effects, so nothing counts them."""

from collections.abc import Awaitable, Callable, Sequence
from hashlib import sha256

from _livemines_core.protocol.base import Done, Person
from _livemines_core.protocol.imports import DeleteImport, GetImports, ImportedGame, Imports
from _livemines_core.refusal import Refusal, if_found
from _livemines_core.stats import difficulty

from .._games.logs import ARCHIVING, GameLogs, storing_log
from .._games.reader import read_log
from .._jobs.queue import enqueue
from .._jobs.solver_pool import Pool
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.holders import DataHolder
from .._players.store import PlayerStore
from .._redis.client import Redis
from .._redis.ids import derived_id
from .import_quotas import ImportQuotas
from .packing import read_packed
from .pointer_store import PointerStore
from .reading import read_in_worker

_PAGE_SIZE = 10


class ImportedGames(DataHolder):
    def __init__(
        self,
        redis: Redis,
        logs: GameLogs,
        players: PlayerStore,
        pointers: PointerStore,
        quotas: ImportQuotas,
        pool: Pool,
        archive_deletions: Sequence[Callable[[str], Awaitable[None]]],
    ) -> None:
        self._redis = redis
        self._logs = logs
        self._players = players
        self._pointers = pointers
        self._quotas = quotas
        self._pool = pool
        self._archive_deletions = archive_deletions
        # Each is called with a game and its importer, and has to be safe to repeat.
        self.deletion_effects: list[Callable[[str, str], Awaitable[None]]] = []

    async def add(self, content: bytes, player: str, address: str) -> str:
        """The same file from the same player is the same game, so a repeat does no harm."""
        game = derived_id("import", player, sha256(content).hexdigest())
        if await self._logs.is_recent(game):
            return game
        now = self._redis.clock.now()
        header, events, path = await read_in_worker(self._pool, read_packed, content, now)
        records = [header.model_copy(update={"id": game, "owner": player}).pack(), *events]
        await self._quotas.reserve(game, sum(map(len, records)) + len(path), player, address)
        await self._redis.caller.run(
            *storing_log(game, records),
            *enqueue(ARCHIVING, game, now),
            *self._pointers.storing(game, player, path),
        )
        try:
            await self._players.require(player)
        except Refusal as refusal:
            if refusal.code == "not_found":  # Their deletion may have missed this game.
                await self._delete(game, player)
            raise
        return game

    @handles(GetImports, slow=True)
    async def imports(self, visitor: Visitor, request: GetImports) -> Imports:
        games, offset = await self._quotas.games(visitor.player.id), request.offset
        rows = [await self._row(game) for game in games[offset : offset + _PAGE_SIZE]]
        return Imports(
            games=[row for row in rows if row],
            offset=offset,
            page_size=_PAGE_SIZE,
            total=len(games),
        )

    async def _row(self, identifier: str) -> ImportedGame | None:
        if not (log := await if_found(read_log(self._logs, identifier))):
            return None
        game, header = log.game, log.game.facts.header
        assert header.origin
        assert game.facts.layout
        return ImportedGame(
            game=identifier,
            origin=header.origin,
            level=header.level,
            status=game.status,
            time_ms=game.clock_ms,
            bbbv=difficulty(game.facts.layout).bbbv,
            imported_at=game.at,
        )

    @handles(DeleteImport, slow=True)
    async def delete_import(self, visitor: Visitor, request: DeleteImport) -> Done:
        if request.game in await self._quotas.games(visitor.player.id):
            await self._delete(request.game, visitor.player.id)
        return Done()

    async def _delete(self, game: str, player: str) -> None:
        await self._logs.delete(game)
        await self._pointers.erase(game, player)
        for delete in self._archive_deletions:
            await delete(game)
        for effect in self.deletion_effects:
            await effect(game, player)
        await self._quotas.release(player, game)  # Last, so that a failure can be tried again.

    async def games_of(self, person: Person) -> list[str]:
        return await self._quotas.games(person.id)
