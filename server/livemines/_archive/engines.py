"""All that differs between SQLite and PostgreSQL."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from sqlalchemy import URL, Connection, Insert, Table, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from .._redis.errors import CannotStart

_CONNECT_SECONDS = 5
_LOCK = int.from_bytes(b"livemine")
_SQLITE = "sqlite:///"


def open_engine(url: str) -> tuple[AsyncEngine, str]:
    """An engine that has not connected yet, and a name for its place that holds no secret."""
    if url.startswith(_SQLITE) and (path := url.removeprefix(_SQLITE)) not in ("", ":memory:"):
        return _sqlite(Path(path).absolute()), path
    try:
        parts = urlsplit(url)
        if parts.scheme not in ("postgresql", "postgres"):
            raise ValueError("another database")
        if "@" in parts.path + parts.fragment or ("@" in url and "@" not in parts.netloc):
            raise ValueError("a bare / ? or # would turn some of the password into the host")
        options = dict(parse_qsl(parts.query))  # A Unix socket's folder is given as ?host=.
        host = parts.hostname or options.get("host", "localhost")
        place = f"{host}:{parts.port or options.get('port', 5432)}{parts.path}"
    except ValueError:
        # The cause is left out, since it may quote a password.
        raise CannotStart(
            "The database URL cannot be read. Write sqlite:///PATH or "
            "postgresql://[user:password@]host[:port]/database, "
            "with special characters in the password percent-encoded."
        ) from None
    # asyncpg reads the URL itself, so that options such as sslmode mean what they do to psql.
    arguments = {"dsn": url, "timeout": _CONNECT_SECONDS}
    engine = create_async_engine(
        "postgresql+asyncpg://", connect_args=arguments, pool_pre_ping=True, max_overflow=0
    )
    return engine, place


def _sqlite(path: Path) -> AsyncEngine:
    if path.is_dir() or not path.parent.is_dir():
        raise CannotStart(f"Cannot keep the archive in {path}: give a file in an existing folder.")
    engine = create_async_engine(URL.create("sqlite+aiosqlite", database=str(path)), max_overflow=0)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, record: object) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA page_size = 16384")  # The usual 4 KB would fit two logs, and a gap.
        cursor.execute("PRAGMA journal_mode = WAL")  # Reading goes on during a write.
        cursor.execute("PRAGMA synchronous = FULL")  # Redis drops a log once it is committed here.
        cursor.execute("PRAGMA secure_delete = ON")
        cursor.close()

    return engine


def lock(connection: Connection, *, exclusive: bool) -> None:
    """Begin a write. An exclusive one overlaps with no other, on any node."""
    if connection.dialect.name == "sqlite":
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
