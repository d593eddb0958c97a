"""The pointer paths of ended games, in the archive."""

from sqlalchemy import select

from .._archive.database import Database
from .._archive.rows import Put
from .._archive.schema.games import pointers


class PointerTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, game: str, player: str) -> bytes:
        query = select(pointers.c.path).filter_by(game=game, player=player)
        rows = await self._database.read(query)
        return bytes(rows[0].path) if rows else b""

    async def write(self, game: str, player: str, path: bytes, ended_at: int) -> None:
        row = {"game": game, "player": player, "kept_since": ended_at, "path": path}
        await self._database.write(Put(pointers, row))

    async def delete(self, game: str) -> None:
        await self._database.delete(pointers, pointers.c.game == game)
