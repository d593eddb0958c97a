"""The pointer paths of ended games, in the archive."""

from sqlalchemy import select

from .._archive.database import Database
from .._archive.rows import Put
from .._archive.schema.games import pointers


class PointerTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, games: list[str], player: str) -> dict[str, bytes]:
        query = select(pointers.c.game, pointers.c.path).filter_by(player=player)
        return dict(await self._database.read(query.where(pointers.c.game.in_(games))))

    async def write(self, game: str, player: str, path: bytes, ended_at: int) -> None:
        row = {"game": game, "player": player, "kept_since": ended_at, "path": path}
        await self._database.write(Put(pointers, row))

    async def delete(self, game: str) -> None:
        await self._database.delete(pointers, pointers.c.game == game)
