"""One way to open, lock and write either kind of database."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, Insert, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncEngine

from .errors import UnreadableUrl
from .sqlite import open_sqlite, take_turn

_LOCK = int.from_bytes(b"livemine")
_SQLITE = "sqlite:///"


def open_engine(url: str) -> tuple[AsyncEngine, str]:
    """An engine that has not connected yet, and a name for its place that holds no secret."""
    if url.startswith(_SQLITE) and (path := url.removeprefix(_SQLITE)) not in ("", ":memory:"):
        return open_sqlite(Path(path)), path
    if not url.startswith(("postgresql://", "postgres://")):
        raise UnreadableUrl
    # Imported late, since most servers have no use for the driver.
    from .postgresql import open_postgresql

    return open_postgresql(url)


def lock(connection: Connection, *, exclusive: bool) -> None:
    """Begin a write. An exclusive one overlaps with no other, on any node."""
    if connection.dialect.name == "sqlite":
        take_turn(connection)
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return
    # The timeout frees the lock of a node that froze or was cut off.
    connection.exec_driver_sql(
        "SELECT set_config('idle_in_transaction_session_timeout', '30s', true), "
        f"pg_advisory_xact_lock{'' if exclusive else '_shared'}({_LOCK})"
    )


@cache
def upsert(dialect: str, table: Table, columns: Sequence[str]) -> Insert:
    """Insert a row, or replace these columns of the one that has its key."""
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    changed = {name: insert.excluded[name] for name in columns if not table.c[name].primary_key}
    if not changed:
        return insert.on_conflict_do_nothing()
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changed)


@cache
def insert_or_skip(dialect: str, table: Table) -> Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    return insert.on_conflict_do_nothing()
