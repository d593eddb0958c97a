"""The pointer paths of ended games, in the archive."""

from sqlalchemy import bindparam, select

from .._archive.database import Database
from .._archive.rows import IDS, Put
from .._archive.schema.games import pointers

_PATHS = select(pointers.c.game, pointers.c.path).where(
    pointers.c.player == bindparam("player"), pointers.c.game.in_(IDS)
)


class PointerTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, games: list[str], player: str) -> dict[str, bytes]:
        return dict(await self._database.read(_PATHS, player=player, ids=games))

    async def write(self, game: str, player: str, path: bytes, ended_at: int) -> None:
        row = {"game": game, "player": player, "kept_since": ended_at, "path": path}
        await self._database.write(Put(pointers, row))

    async def delete(self, game: str) -> None:
        await self._database.delete(pointers, pointers.c.game == game)
