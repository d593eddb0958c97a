"""One SQLite file with several users."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from filelock import FileLock
from sqlalchemy import event, text

from livemines._archive.database import Database
from livemines._archive.errors import ArchiveUnavailable
from tests.support.processes import until


@pytest.fixture
async def databases(tmp_path, cleanup):
    """Two users of one file, which exclude each other as processes would."""
    both = [Database(f"sqlite:///{tmp_path}/db", epochs=None) for _ in "12"]
    for database in both:
        database.is_ready = True
        cleanup(database.close)
    await both[0].writing(statement("CREATE TABLE notes (note)"))
    return both


def statement(sql):
    return lambda connection: connection.exec_driver_sql(sql).rowcount


async def test_a_writer_keeps_its_turn_through_the_commit_and_its_checkpoint(databases, tmp_path):
    others_were_shut_out = []

    def after_the_commit(*_):
        with closing(sqlite3.connect(tmp_path / "db")) as reader:
            assert reader.execute("SELECT note FROM notes").fetchall() == [(1,)]
        try:
            FileLock(tmp_path / "db-lock", blocking=False).acquire().lock.release()
        except TimeoutError:
            others_were_shut_out.append(True)

    def write(connection):
        event.listen(connection.engine, "reset", after_the_commit, once=True)
        connection.exec_driver_sql("INSERT INTO notes VALUES (1)")

    await databases[0].writing(write)
    assert others_were_shut_out == [True]


async def test_a_writer_that_fails_or_gives_up_leaves_the_turn_free(databases, tmp_path):
    one, other = databases
    insert = statement("INSERT INTO notes VALUES (1)")
    with pytest.raises(ZeroDivisionError):
        await one.writing(lambda connection: insert(connection) / 0)
    with FileLock(tmp_path / "db-lock"):
        waiting = [asyncio.ensure_future(one.writing(insert)) for _ in range(10)]
        assert await one.read(text("SELECT count(*) FROM notes")) == [(0,)]
        outcomes = await asyncio.gather(*waiting, return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {ArchiveUnavailable}
    await asyncio.gather(*(database.writing(insert) for database in databases * 5))
    assert await other.read(text("SELECT count(*) FROM notes")) == [(10,)]


async def test_a_busy_writer_lets_one_that_waits_go_first(databases, tmp_path):
    busy, waiting = databases

    def is_in_line():
        try:
            FileLock(tmp_path / "db-next-lock", blocking=False).acquire().lock.release()
        except TimeoutError:
            return True

    with FileLock(tmp_path / "db-lock"):
        first = asyncio.create_task(waiting.writing(statement("INSERT INTO notes VALUES (1)")))
        await until(is_in_line)
    await asyncio.gather(first, busy.writing(statement("INSERT INTO notes VALUES (2)")))
    assert await busy.read(text("SELECT note FROM notes")) == [(1,), (2,)]


async def test_deleted_rows_are_wiped_once_no_reader_needs_them(databases, tmp_path):
    def is_on_disk():
        return any(b"Annabelle" in file.read_bytes() for file in tmp_path.glob("db-wal"))

    one, other = databases
    await one.writing(statement("INSERT INTO notes VALUES ('Annabelle')"))
    with closing(sqlite3.connect(tmp_path / "db")) as reader:
        reader.executescript("BEGIN; SELECT * FROM notes")
        await one.writing(statement("DELETE FROM notes"))
        assert not await other.wipe_deleted()
        assert is_on_disk()
    assert await other.wipe_deleted()
    assert not is_on_disk()
    assert b"Annabelle" not in (tmp_path / "db").read_bytes()
