"""Making a backup while games go on.

Redis goes first, since all that lasts moves from it to the database. A restore then finds a Redis
that is a little older than its database, and mends it as it would any other.
"""

import asyncio
import json
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from sqlalchemy import Connection, MetaData, func, select
from tqdm import tqdm

from .._archive.database import Database
from .._archive.migrating import revision_of
from .._archive.schema import metadata
from .._archive.schema.players import deleting
from .._recovery.pairing import check_pair, read_database_marks, read_redis_marks
from .._redis.client import Redis
from .._redis.errors import CannotStart
from .._redis.keys import parts_of
from .backup_file import REDIS, Manifest, part_writer, writing

_REBUILT = "ranks", "epoch", "confirmed-epoch", "mending"
_ROWS_AT_ONCE = 500
_LONGEST_SECONDS = 24 * 3600.0


async def back_up(redis: Redis, database: Database | None, path: Path) -> None:
    """Both are the unchecked ones. Only a release can be without a database."""
    ours, leaving = await read_redis_marks(redis.caller), set()
    if database is None and ours.database:
        raise CannotStart("This Redis has a database. Give the server's --database-url.")
    if database:
        check_pair(ours, theirs := await read_database_marks(database), database.place)
        database = database if theirs.revision else None
        if database and theirs.epoch:
            leaving = {player for (player,) in await database.read(select(deleting))}
    if not (ours.format or database):
        raise CannotStart("There is no livemines data there. Give the server's own flags.")
    manifest = Manifest(made_at=f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC")
    with writing(path, manifest) as backup, tqdm(unit=" records", leave=False, disable=None) as bar:

        def count() -> None:
            manifest.records += 1
            bar.update()

        await _copy_redis(redis, backup, leaving, count)
        if database:
            copy = partial(_copy_tables, backup, manifest, leaving, count, bar)
            await database.run(copy, "read", _LONGEST_SECONDS)


async def _copy_redis(
    redis: Redis, backup: ZipFile, leaving: set[str], count: Callable[[], None]
) -> None:
    """`leaving` has the players whose deletion is under way."""
    with part_writer(backup, REDIS) as write:
        async for found in redis.scan():
            keys = [key for key in found if parts_of(key)[0] not in _REBUILT]
            read = await asyncio.gather(*(redis.caller.call("read_key", [key]) for key in keys))
            for key, contents in zip(keys, read, strict=True):
                if contents and not (leaving and _is_theirs(key, contents[1], leaving)):
                    write([key, *contents])
                    count()


def _is_theirs(key: str, values: list[bytes], players: set[str]) -> bool:
    if parts_of(key)[0] != "game":
        return any(player in key for player in players)
    header = json.loads(values[0])
    return header["owner"] in players and header.get("mode") != "coop"


def _copy_tables(
    backup: ZipFile,
    manifest: Manifest,
    leaving: set[str],
    count: Callable[[], None],
    bar: "tqdm[Any]",
    connection: Connection,
) -> None:
    """The tables as they are, and not as this version would have them, all at one moment."""
    is_sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql(
        "BEGIN" if is_sqlite else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
    )
    manifest.revision = revision_of(connection)
    (found := MetaData()).reflect(connection, only=lambda name, _: _is_ours(name))
    sizes = (
        connection.scalar(select(func.count()).select_from(it)) for it in found.tables.values()
    )
    bar.total = manifest.records + sum(filter(None, sizes))
    for name, table in found.tables.items():
        known = metadata.tables.get(name, table).columns
        owners = [table.c[it.name] for it in known if leaving and it.info.get("player")]
        rows = select(table).where(*(it.is_(None) | it.not_in(leaving) for it in owners))
        manifest.parts.append(name)
        with part_writer(backup, name) as write:
            write(table.columns.keys())
            for row in connection.execute(rows.execution_options(yield_per=_ROWS_AT_ONCE)):
                write(tuple(row))
                count()


def _is_ours(table: str) -> bool:
    """The database may be shared with other programs."""
    return table in metadata.tables or table in ("history", "winners")
