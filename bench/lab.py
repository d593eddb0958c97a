"""The processes of one measurement: real Redis servers, real nodes, and the bare baseline."""

import asyncio
import os
import sqlite3
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

import psutil
from pydantic import SecretStr
from redis import Redis, RedisCluster

from livemines._redis.client import open_redis
from livemines._redis.program import find_redis
from livemines._settings import StoreSettings
from livemines._web.stores import Stores, open_stores
from tests.support.processes import RedisServer
from tests.support.redis_groups import Cluster

from .figure import Spoiled
from .wire import Wire, connect

HOST = "127.0.0.1"
_CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []

# Raised rather than turned off, so that the cost of checking them is measured.
_LIMITS = (
    *("moves-per-second", "bot-moves-per-second", "requests-per-second"),
    *("games-per-minute", "guests-per-hour", "connections-per-address"),
)


class Server(NamedTuple):
    url: str
    process: psutil.Process

    def cpu(self) -> float:
        """Seconds used so far, in the program and in the kernel."""
        return sum(self.process.cpu_times()[:2])

    def memory(self) -> int:
        return self.process.memory_info().rss


class Archive(NamedTuple):
    """An SQLite file."""

    path: Path

    @property
    def flags(self) -> tuple[str, str]:
        return "--database-url", f"sqlite:///{self.path}"

    def ask(self, query: str) -> int:
        with closing(sqlite3.connect(self.path)) as connection:
            return int(connection.execute(query).fetchone()[0])


class Database(NamedTuple):
    shards: list[Server]
    client: Redis | RedisCluster
    archive: Archive

    @property
    def url(self) -> str:
        return self.shards[0].url

    def cpu(self) -> float:
        return sum(shard.cpu() for shard in self.shards)


class Lab:
    """The server under test has the last core to itself. Redis and the load share the others."""

    def __init__(self, stack: AsyncExitStack) -> None:
        self.stack = stack
        self._directory = stack.enter_context(TemporaryDirectory(prefix="livemines-bench-"))

    async def redis(self) -> Database:
        redis = await self._start_redis()
        return Database([_measured(redis)], redis.client, self._archive())

    async def cluster(self) -> Database:
        # A shard that is saturated must not be taken for dead.
        cluster = await Cluster(self._start_redis).start(node_timeout_ms=15_000)
        whole = self.stack.enter_context(RedisCluster(HOST, cluster.servers[0].port))
        return Database(list(map(_measured, cluster.servers)), whole, self._archive())

    async def node(self, database: Database, *more: object) -> Server:
        limits = [word for name in _LIMITS for word in (f"--{name}", 10**6)]
        flags = "--host", HOST, "--port", 0, "--redis-url", database.url, *limits, *more
        flags += database.archive.flags
        return await self._server("livemines", "serve", *flags)

    def _archive(self) -> Archive:
        return Archive(Path(mkdtemp(dir=self._directory), "archive.sqlite3"))

    async def bare(self, database: Database | None = None) -> Server:
        return await self._server("bench.bare", *([_port(database.shards[0])] if database else []))

    async def store(self, database: Database) -> Stores:
        """For filling Redis with more than there is time to play."""
        url, enter = SecretStr(database.archive.flags[1]), self.stack.enter_async_context
        settings = StoreSettings(
            redis_timeout_seconds=30, redis_url=SecretStr(database.url), database_url=url
        )
        redis = await enter(open_redis(database.url, settings))
        return await enter(open_stores(redis, settings, "node"))

    async def connect(self, server: Server, path: str = "/ws") -> Wire:
        wire = await connect(server.url + path)
        self.stack.callback(wire.close)
        return wire

    async def guest(self, node: Server) -> Wire:
        wire = await self.connect(node)
        await wire.hello()
        return wire

    async def spawn(self, *command: object) -> Process:
        process = await asyncio.create_subprocess_exec(
            *map(str, command),
            stdin=PIPE,
            stdout=PIPE,
            cwd=Path(__file__).parents[1],
            env={k: v for k, v in os.environ.items() if not k.startswith("LIVEMINES_")},
        )
        self.stack.push_async_callback(_end, process)
        return process

    async def _server(self, module: str, *arguments: object) -> Server:
        process = await self.spawn(sys.executable, "-m", module, *arguments)
        address = (await read_line(process)).rpartition("http://")[2]
        _pin(process.pid, _CORES[-1:])
        return Server(f"ws://{address}", psutil.Process(process.pid))

    async def _start_redis(self, *options: object, **client_options: object) -> RedisServer:
        directory = Path(mkdtemp(dir=self._directory))
        redis = RedisServer(
            await find_redis(), directory, "--appendfsync", "always", *options, **client_options
        )
        self.stack.push_async_callback(redis.kill)
        self.stack.enter_context(redis.client)
        await redis.start()
        return redis


@asynccontextmanager
async def open_lab() -> AsyncIterator[Lab]:
    async with AsyncExitStack() as stack:
        _pin(0, _CORES[:-1])
        stack.callback(_pin, 0, _CORES)
        yield Lab(stack)


def unpin(*pids: int) -> None:
    for pid in pids:
        _pin(pid, _CORES)


async def until(condition: Callable[[], object], patience: float = 60) -> None:
    async with asyncio.timeout(patience):
        while not condition():  # noqa: ASYNC110 (Other processes set no event.)
            await asyncio.sleep(0.02)


async def read_line(process: Process) -> str:
    if process.stdout and (line := await process.stdout.readline()):
        return line.decode().strip()
    raise Spoiled("A process ended early.")


async def _end(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.wait()


def _pin(pid: int, cores: list[int]) -> None:
    if cores and sys.platform == "linux":
        os.sched_setaffinity(pid, cores)


def _measured(redis: RedisServer) -> Server:
    return Server(redis.url, psutil.Process(redis.process.pid))


def _port(server: Server) -> int:
    return int(server.url.rpartition(":")[2])
