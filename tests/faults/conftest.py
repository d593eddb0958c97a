import os
import sqlite3
from contextlib import asynccontextmanager, closing
from urllib.parse import urlsplit

import pytest

from tests.faults.crowd import Crowd


@pytest.fixture
def seed():
    """It picks the faults, their order and the clients' choices. Timing and mines still vary."""
    return int(os.environ.get("LIVEMINES_FAULT_SEED", "1"))


@pytest.fixture
def start_crowd(start_node, cleanup, seed):
    async def start(url, holder_of, *flags, nodes=2, players=12):
        flags = "--redis-url", url, "--rate-limits", "off", "--redis-timeout-seconds", 1, *flags
        crowd = Crowd([await start_node(*flags) for _ in range(nodes)], holder_of, seed)
        cleanup(crowd.disperse)
        await crowd.start(players).sees("acknowledged", 50)
        return crowd

    return start


@pytest.fixture
async def breakable_database(database_url, start_proxy):
    """A URL, and a context in which that database takes no write."""
    if database_url.startswith("sqlite"):

        @asynccontextmanager
        async def locked():
            with closing(sqlite3.connect(database_url.removeprefix("sqlite:///"), 30)) as other:
                other.execute("BEGIN IMMEDIATE")
                yield

        return database_url, locked
    proxy = await start_proxy(port := urlsplit(database_url).port)

    @asynccontextmanager
    async def cut_off():
        proxy.refusing = True
        proxy.cut()
        yield
        proxy.refusing = False

    return database_url.replace(str(port), str(proxy.port)), cut_off
