"""The tables, their migrations and the writes, on each kind of database."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy.exc import IntegrityError

from _livemines_core.events import Event, Kind
from livemines._archive.migrating import REVISIONS
from livemines._archive.rows import Put
from livemines._archive.schema import metadata
from livemines._archive.schema.games import games
from livemines._games.log_packing import pack_log, unpack_log
from livemines._players.player_table import remove
from livemines._recovery.guard import open_database
from livemines._redis.client import open_redis
from livemines._redis.errors import CannotStart
from livemines._settings import StoreSettings
from tests.support.archives import sql
from tests.support.processes import until


@pytest.fixture
async def open_store(start_redis, database_url):
    url, settings = (await start_redis()).url, StoreSettings(database_url=database_url)

    @asynccontextmanager
    async def opened():
        async with open_redis(url, settings) as redis, open_database(redis, settings, "node") as it:
            yield it

    return opened


def game(identifier, owner, log=b""):
    return Put(games, {"id": identifier, "owner": owner, "kept_since": 1, "log": log})


async def test_the_migrations_make_the_schema_and_a_newer_one_is_refused(open_store, database_url):
    async with open_store() as database:
        differences = await database.unchecked().reading(
            lambda connection: compare_metadata(MigrationContext.configure(connection), metadata)
        )
    assert differences == []
    assert len(set(REVISIONS)) == len(REVISIONS)
    await sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(CannotStart, match="newer livemines"):
        async with open_store():
            pass


async def test_a_bad_row_fails_only_its_own_write(open_store, database_url):
    async with open_store() as database:
        rows = game("a", "ann"), game("b", "ann", log=None), game("a", "ann", log=b"newer")
        outcomes = await asyncio.gather(*map(database.write, rows), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [type(None), IntegrityError, type(None)]
    assert await sql(database_url, "SELECT id, log FROM games") == [("a", b"newer")]


async def test_a_deletion_beats_the_writes_of_another_node(open_store, database_url):
    async with AsyncExitStack() as stack:
        one, other = [await stack.enter_async_context(open_store()) for _ in "12"]
        await one.write(*(game(f"old{n}", "ann") for n in range(2100)), game("kept", "bob"))

        async def write_on():
            for n in range(6):
                await other.write(*(game(f"late{n}.{i}", "ann") for i in range(200)))

        writing = asyncio.create_task(write_on())
        await until(lambda: sql(database_url, "SELECT id FROM games WHERE id = 'late1.0'"))
        await one.writing(lambda connection: remove(connection, "ann"), exclusive=True)
        await one.erase("ann")
        await writing
    assert await sql(database_url, "SELECT id FROM games") == [("kept",)]


bytes_ = st.integers(0, 255)
events = st.builds(
    Event,
    st.sampled_from(Kind),
    st.integers(0, 2**48 - 1),
    st.integers(0, 8),
    bytes_,
    bytes_,
    st.binary(),
)


@given(st.binary(), st.lists(events))
def test_any_log_comes_back_byte_for_byte(header, events):
    records = [header, *(event.pack() for event in events)]
    assert unpack_log(pack_log(records)) == records
