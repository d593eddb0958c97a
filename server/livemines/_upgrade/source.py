"""A release's Redis, and the database that it is copied to."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from functools import partial
from time import monotonic
from typing import Any, TypeAlias, TypeVar

from sqlalchemy import Connection, Table, select

from .._archive.database import Database
from .._archive.engines import insert_or_skip
from .._archive.schema.players import players
from .._redis.client import Redis
from .._redis.keys import parts_of

log = logging.getLogger(__name__)

T = TypeVar("T")
Rows: TypeAlias = Iterable[tuple[Table, dict[str, Any]]]
Reader: TypeAlias = Callable[["Source", str, str], Awaitable[Rows]]
"""Takes a key and the part of it after its kind, and gives the rows that stand for it."""

_REPORT_SECONDS = 5


class Source:
    def __init__(self, redis: Redis, database: Database, address_key: bytes) -> None:
        self.redis = redis
        self.database = database
        self.address_key = address_key
        self.get = redis.caller.get
        self.now = redis.clock.now()
        self.count = 0
        self._reported_at = monotonic()

    async def fields(self, key: str) -> dict[str, str]:
        return dict(await self._pairs("HGETALL", key))

    async def scores(self, key: str) -> dict[str, int]:
        return {k: int(v) for k, v in await self._pairs("ZRANGE", key, 0, -1, "WITHSCORES")}

    async def texts(self, *command: object) -> list[str]:
        return [it.decode() for it in await self.get(*command)]

    async def keys(self, *kinds: str) -> AsyncIterator[list[tuple[str, str, str]]]:
        """Each key of these kinds with its kind and the rest of it, in batches."""
        async for keys in self.redis.scan():
            if found := [(key, *parts) for key in keys if (parts := parts_of(key))[0] in kinds]:
                yield found
                self.note_progress(len(found))

    async def copy(self, readers: dict[str, Reader]) -> None:
        async for keys in self.keys(*readers):
            found = await asyncio.gather(
                *(readers[kind](self, key, rest) for key, kind, rest in keys)
            )
            await self.add(row for rows in found for row in rows)

    async def add(self, rows: Rows) -> None:
        """A row that is there already stays as it is, so a second run undoes nothing."""
        by_table: dict[Table, list[dict[str, Any]]] = {}
        for table, row in rows:
            by_table.setdefault(table, []).append(row)
        if by_table:
            await self.write(partial(_insert_all, by_table=by_table))

    async def write(self, work: Callable[[Connection], T]) -> T:
        return await self.database.writing(work, exclusive=True)

    def note_progress(self, count: int) -> None:
        self.count += count
        if monotonic() - self._reported_at > _REPORT_SECONDS:
            self._reported_at = monotonic()
            log.info("Upgrade: %d records so far", self.count)

    async def _pairs(self, *command: object) -> list[tuple[str, str]]:
        flat = await self.texts(*command)
        return list(zip(flat[::2], flat[1::2], strict=True))


def _insert_all(connection: Connection, by_table: dict[Table, list[dict[str, Any]]]) -> None:
    for table, rows in by_table.items():
        _insert(connection, table, rows)


def _insert(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    """Only the rows of players who still exist."""
    for name in (column.name for column in table.columns if column.info.get("player")):
        ids = {row[name] for row in rows}
        present = set(connection.scalars(select(players.c.id).where(players.c.id.in_(ids))))
        rows = [row for row in rows if row[name] in present]
    if rows:
        connection.execute(insert_or_skip(connection.dialect.name, table), rows)
