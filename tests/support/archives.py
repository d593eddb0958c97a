"""Real databases, and nodes that archive to them."""

import os
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

import psycopg
import pytest

from livemines._games.logs import log_keys

from .processes import Node, Process, RedisServer, free_port, output_of, until

AT_ONCE = "--keep-finished-days", "1e-9", "--keep-archived-days", "1e6"
"""Flags with which a game leaves Redis as soon as it is archived."""


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    found = [shutil.which(name), *Path("/usr/lib/postgresql").glob(f"*/bin/{name}")]
    return next(filter(None, found), None)


class PostgresServer(Process):
    def __init__(self, directory):
        self.port = free_port()
        self._directory = directory
        self._numbers = count()
        # PostgreSQL refuses to run as root.
        self._options = {"cwd": directory} | ({"user": "nobody"} if os.geteuid() == 0 else {})

    async def start(self):
        data = self._directory / "data"
        if "user" in self._options:
            shutil.chown(self._directory, "nobody")
        if not data.exists():
            initdb = postgres_program("initdb"), "-U", "test", "-A", "trust", "-E", "UTF8"
            await output_of(*initdb, "--no-locale", "--no-sync", data, **self._options)
        command = [postgres_program("postgres"), "-D", data, "-p", self.port, "-h", "127.0.0.1"]
        command += ["-k", "", "-c", "fsync=off"]
        self.process = subprocess.Popen(  # noqa: ASYNC220
            list(map(str, command)), stderr=subprocess.DEVNULL, **self._options
        )
        await until(self._answers, "PostgreSQL to answer")
        return self

    async def stop(self):
        return await self.end(signal.SIGINT)  # SIGTERM would wait for the clients to leave.

    async def new_database(self):
        name = f"archive{next(self._numbers)}"
        await sql(self._url("postgres"), f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database):
        return f"postgresql://test@127.0.0.1:{self.port}/{database}"

    async def _answers(self):
        assert self.running
        try:
            return await sql(self._url("postgres"), "SELECT 1")
        except psycopg.OperationalError:
            return False


async def sql(url, statement):
    """Run a statement behind the node's back, and give its rows as tuples."""
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection, connection:
            return connection.execute(statement).fetchall()
    async with await psycopg.AsyncConnection.connect(url, autocommit=True) as connection:
        cursor = await connection.execute(statement)
        return await cursor.fetchall() if cursor.description else []


class ArchiveSite(NamedTuple):
    redis: RedisServer
    node: Node
    url: str

    @property
    def flags(self):
        return "--redis-url", self.redis.url, "--database-url", self.url

    async def moved(self, *games):
        """Wait until Redis holds nothing of these games but their places in rankings."""
        client = self.redis.client

        def is_mentioned():
            if client.exists(*(log_keys(game).log for game in games)):
                return True
            queues = client.scan_iter("*:jobs:archive", count=1000)
            jobs = [name for game in games for name in (game, f"!{game}")]
            return any(any(client.zmscore(queue, jobs)) for queue in queues)

        await until(lambda: not is_mentioned(), "games to move to the archive")

    async def settled(self):
        """Wait until no job is running, or due within a minute."""
        client = self.redis.client

        def is_busy():
            soon = (client.time()[0] + 60) * 1000
            queues = client.scan_iter("*:jobs:*", count=1000)
            return any(client.zcount(queue, "-inf", soon) for queue in queues)

        await until(lambda: not is_busy(), "the jobs to be done")


@pytest.fixture(scope="session")
async def postgres():
    if not postgres_program("initdb"):
        pytest.skip("PostgreSQL is not installed")
    # Not under pytest's own folder, which is closed to other users.
    with tempfile.TemporaryDirectory() as directory:
        server = await PostgresServer(Path(directory)).start()
        yield server
        await server.stop()


@pytest.fixture(params=["sqlite", "postgresql"])
def _server(request):
    return request.getfixturevalue("postgres") if request.param == "postgresql" else None


@pytest.fixture
async def database_url(_server, tmp_path):
    """An empty database. A test that takes this runs on each kind."""
    return await _server.new_database() if _server else f"sqlite:///{tmp_path}/archive.sqlite3"


@pytest.fixture
def start_archive_site(start_redis, start_node, tmp_path):
    """Start a Redis of its own and a node, on SQLite unless a URL is given."""

    async def start(url=f"sqlite:///{tmp_path}/archive.sqlite3", *, keep=AT_ONCE):
        site = ArchiveSite(await start_redis(), None, url)
        return site._replace(node=await start_node(*site.flags, *keep, "--rate-limits", "off"))

    return start
