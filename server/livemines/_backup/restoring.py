"""Filling an empty Redis and an empty database from a backup."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar
from zipfile import ZipFile

from sqlalchemy import Connection, MetaData, select
from tqdm import tqdm

from .._archive.database import Database
from .._archive.engines import lock
from .._archive.migrating import REVISIONS, migrate
from .._archive.rows import Put, deleted_among, put_rows
from .._archive.schema.base import deleted_players
from .._archive.schema.players import players
from .._players.player_table import remove
from .._recovery.pairing import RESTORING, read_database_marks
from .._redis.caller import Command
from .._redis.client import Redis, open_redis
from .._redis.epochs import Epochs
from .._redis.errors import CannotStart
from .._redis.private import private_redis
from .._settings import StoreSettings
from .backing_up import back_up
from .backup_file import REDIS, Manifest, checked_manifest, read_part
from .ledger import read_ledger

T = TypeVar("T")

_AT_ONCE = 500
_LONGEST_SECONDS = 24 * 3600.0
_RELEASED_PARTS = "appendonly.aof", "archive.sqlite3"


@asynccontextmanager
async def in_present_format(path: Path) -> AsyncIterator[tuple[Path, Manifest]]:
    """A release's backup is opened as the store that it was, and backed up again."""
    manifest = await asyncio.to_thread(checked_manifest, path)
    if manifest.revision not in (None, *REVISIONS):
        raise CannotStart(f"{path} was made by a newer livemines. Upgrade.")
    if manifest.format > 1:
        yield path, manifest
        return
    with TemporaryDirectory(prefix="livemines-restore-") as name, ZipFile(path) as released:
        released.extractall(folder := Path(name), {*_RELEASED_PARTS} & {*released.namelist()})
        async with private_redis(folder) as url, open_redis(url, StoreSettings()) as redis:
            database = Database(f"sqlite:///{folder}/archive.sqlite3", Epochs(redis.caller))
            try:
                await back_up(redis, database.unchecked(), converted := folder / "backup")
            finally:
                await database.close()
        yield (
            converted,
            checked_manifest(converted).model_copy(update={"made_at": manifest.made_at}),
        )


async def restore(
    redis: Redis, database: Database, path: Path, manifest: Manifest, ledger_folder: Path
) -> bool:
    """Redis is left to be rebuilt. Gives whether the folder knew of later deletions.

    A restore that is cut short leaves a mark, which keeps nodes away and lets it be run again.
    """
    caller, ledger = redis.caller, read_ledger(ledger_folder)
    resumes = await caller.get("GET", RESTORING) == manifest.made_at.encode()
    has_tables = bool((await read_database_marks(database)).revision)
    if not resumes and has_tables:
        raise _not_empty(f"The database at {database.place}")
    async for keys in redis.scan():
        if keys and not resumes:
            raise _not_empty("This Redis")
    await caller.run(("SET", RESTORING, manifest.made_at))
    bar = tqdm(total=manifest.records, unit=" records", leave=False, disable=None)
    with ZipFile(path) as backup, bar:
        for some in _in_groups(read_part(backup, REDIS)):
            await asyncio.gather(*(caller.run(*_writing(*key)) for key in some))
            bar.update(len(some))
        if not has_tables:
            fill = partial(_fill_tables, backup, manifest, ledger or set(), bar)
            await database.run(fill, "written", _LONGEST_SECONDS)
    await caller.run(("DEL", RESTORING))
    return ledger is not None


def _not_empty(what: str) -> CannotStart:
    return CannotStart(
        f"{what} holds data, which a restore would destroy. "
        "Restore into an empty Redis and an empty database, or a new --data-dir."
    )


def _in_groups(items: Iterator[T]) -> Iterator[list[T]]:
    while group := list(islice(items, _AT_ONCE)):
        yield group


def _writing(key: str, verb: bytes, values: list[bytes], expires_at: int) -> list[Command]:
    if verb == b"ZADD":  # It takes each score before its member.
        values = list(chain(*zip(values[1::2], values[::2], strict=True)))
    writes = ((verb, key, *some) for some in _in_groups(iter(values)))
    return [("DEL", key), *writes, *[("PEXPIREAT", key, str(expires_at))] * (expires_at > 0)]


def _fill_tables(
    backup: ZipFile, manifest: Manifest, deleted: set[str], bar: "tqdm[Any]", connection: Connection
) -> None:
    """One transaction, so the database is whole or still empty."""
    lock(connection, exclusive=True)
    migrate(connection, manifest.revision or "head")  # A release may have had no database.
    (found := MetaData()).reflect(connection)
    for name in manifest.parts:
        connection.execute(found.tables[name].delete())
        names = next(rows := read_part(backup, name))
        for some in _in_groups(rows):
            connection.execute(
                found.tables[name].insert(), [dict(zip(names, it, strict=True)) for it in some]
            )
            bar.update(len(some))
    put_rows(connection, (Put(deleted_players, {"digest": digest}) for digest in deleted))
    if deleted and players.name in manifest.parts:
        for ids in _in_groups(iter(connection.scalars(select(players.c.id)).all())):
            for player in deleted_among(connection, ids):
                remove(connection, player)
