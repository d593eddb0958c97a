"""SQLite, in one file that any number of processes on one machine may share."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry
from sqlalchemy.util import await_

from .errors import WrongSettings

_POLL_SECONDS = 0.003


def open_sqlite(path: Path) -> AsyncEngine:
    if path.is_dir() or not path.parent.is_dir():
        raise WrongSettings(
            f"Cannot keep the database in {path}: give a file in an existing folder."
        )
    url = URL.create("sqlite+aiosqlite", database=str(path.resolve()))
    # A list of ids makes a new statement for each length, so a large cache only fills memory.
    engine = create_async_engine(url, max_overflow=0, connect_args={"cached_statements": 16})
    event.listen(engine.sync_engine, "connect", _configure)
    event.listen(engine.sync_engine, "checkin", _end_turn)
    return engine


def take_turn(connection: Connection) -> None:
    """Be the file's only writer, until the connection goes back to its pool.

    SQLite lets go of its own lock before the checkpoint that follows a commit. Up to version
    3.51.2, another connection that writes or checkpoints just then can corrupt the file.
    """
    held = connection.connection.record_info
    assert held is not None
    if "turn" not in held:
        path = connection.engine.url.database
        # Whoever waits holds a second lock, or a busy writer would take turn after turn.
        next_in_line = _acquire(f"{path}-next-lock")
        try:
            held["turn"] = _acquire(f"{path}-lock")
        finally:
            next_in_line.release()


def _acquire(path: str) -> FileLock:
    lock = FileLock(path, blocking=False)
    while True:
        with suppress(Timeout):
            lock.acquire()
            return lock
        await_(asyncio.sleep(_POLL_SECONDS))


def empty_log(connection: Connection) -> bool:
    """Move the write-ahead log into the file, and cut it to nothing. A long read prevents that."""
    take_turn(connection)
    # Writers wait for as long as the checkpoint waits for readers.
    usual = connection.exec_driver_sql("PRAGMA busy_timeout").scalar()
    connection.exec_driver_sql("PRAGMA busy_timeout = 200")
    try:
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {usual}")


def _end_turn(connection: object, record: ConnectionPoolEntry) -> None:
    if record.record_info and (turn := record.record_info.pop("turn", None)):
        turn.release()


def _configure(connection: Any, record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA page_size = 16384")  # The usual 4 KB would fit two logs, and a gap.
    cursor.execute("PRAGMA journal_mode = WAL")  # Reading goes on during a write.
    cursor.execute("PRAGMA synchronous = FULL")  # Redis drops a log once it is committed here.
    cursor.execute("PRAGMA secure_delete = ON")
    cursor.close()
