"""The logs of ended games, in the database."""

from collections.abc import AsyncIterator

from sqlalchemy import select

from _livemines_core.events import Header

from .._archive.database import Database
from .._archive.rows import Put
from .._archive.schema.games import games
from .log_packing import pack_log, unpack_log

_READ_AT_ONCE = 100


class LogTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def write(self, header: Header, records: list[bytes], at: int) -> None:
        owner = None if header.rules.shared else header.owner
        values = {"id": header.id, "owner": owner, "kept_since": at, "log": pack_log(records)}
        await self._database.write(Put(games, values))

    async def read(self, game: str) -> list[bytes]:
        rows = await self._database.read(select(games.c.log).filter_by(id=game))
        return unpack_log(rows[0].log) if rows else []

    async def read_packed(self, among: list[str]) -> dict[str, bytes]:
        query = select(games.c.id, games.c.log).where(games.c.id.in_(among))
        return dict(await self._database.read(query))

    async def delete(self, game: str) -> None:
        await self._database.delete(games, games.c.id == game)

    async def all(self) -> AsyncIterator[tuple[str, list[bytes]]]:
        query, last = select(games.c.id, games.c.log).order_by(games.c.id).limit(_READ_AT_ONCE), ""
        while rows := await self._database.read(query.where(games.c.id > last)):
            for last, packed in rows:
                yield last, unpack_log(packed)
