"""Real Redis servers and real livemines nodes, as child processes."""

import asyncio
import inspect
import os
import random
import re
import shutil
import signal
import socket
import sqlite3
import subprocess
import urllib.error
import urllib.request
from contextlib import closing
from functools import cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

import psutil
import redis
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import create_engine

from livemines._archive.migrating import migrate

from .forks import COMMAND, launch

PATIENCE = 30
PATIENT = "--redis-timeout-seconds", PATIENCE, "--analysis-seconds", PATIENCE
"""Flags with which a node does not take a loaded machine for an outage."""
_FAULT = re.compile(
    r"Traceback|The job .* failed|The background task .* failed|never (awaited|retrieved)"
)


async def until(condition, what="the condition", patience=PATIENCE):
    """Wait for a function, plain or async, to give something true, and return that."""
    deadline, pause = asyncio.get_running_loop().time() + patience, 0.002
    while True:
        value = condition()
        if value := (await value if inspect.isawaitable(value) else value):
            return value
        assert asyncio.get_running_loop().time() < deadline, f"Gave up waiting for {what}"
        await asyncio.sleep(pause := min(0.03, pause * 1.5))


_ports = iter(random.SystemRandom().sample(range(10_000, 32_000), 5000))


def free_port():
    """From below the ephemeral range, so that no client takes it while its server restarts."""
    for port in _ports:
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        return port
    raise AssertionError("No port is free")


def has_ended(process):
    """For a psutil process. In a container, nobody may be there to reap an orphan."""
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def clean_environment(**more):
    # Without cached bytecode, each of some hundred nodes would take twice as long to start.
    dropped = "LIVEMINES_", "PYTHONDONTWRITEBYTECODE"
    return {k: v for k, v in os.environ.items() if not k.startswith(dropped)} | more


_databases = TemporaryDirectory(prefix="livemines-databases-")
reached_through = {}
"""The port behind each proxy's."""


def database_beside(redis_url):
    """The SQLite file that goes with a Redis, by whichever proxy it is reached."""
    port = int(found[1]) if (found := re.search(r":(\d{5})\b", redis_url)) else 0
    return f"sqlite:///{_databases.name}/{reached_through.get(port, port)}.sqlite3"


def with_database(arguments, env):
    """Give a Redis of the test's own its database, unless the test names one."""
    given = dict(pairwise(arguments)) | env
    redis_url = given.get("--redis-url") or given.get("LIVEMINES_REDIS_URL")
    if not redis_url or {"--database-url", "LIVEMINES_DATABASE_URL"} & given.keys():
        return arguments
    url = database_beside(redis_url)
    if not (path := Path(url.removeprefix("sqlite:///"))).exists():
        with closing(sqlite3.connect(shutil.copy(_empty_database(), path))) as database, database:
            database.execute("UPDATE identity SET id = ?", [path.stem])
    return *arguments, "--database-url", url


@cache
def _empty_database():
    """Making the tables is a third of a node's start. Tests that name a database still do it."""
    engine = create_engine(f"sqlite:///{(path := Path(_databases.name, 'empty.sqlite3'))}")
    with engine.begin() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        migrate(connection)
    engine.dispose()
    return path


def http_get(url, headers=None, method="GET"):
    """The status, headers and body, whatever the status is."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        response = opener.open(urllib.request.Request(url, None, headers or {}, method=method))
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, response.headers, response.read()


async def run(*command, env=None, **options):
    """Run a command to its end."""
    options |= {"capture_output": True, "text": True, "env": clean_environment(**env or {})}
    return await asyncio.to_thread(subprocess.run, list(map(str, command)), **options)


async def run_livemines(*arguments, env=None, cwd=".", input="", timeout=120):  # noqa: A002
    """Like `run` of the `livemines` command, without the wait for its imports."""
    with TemporaryDirectory() as folder:
        files = {name: Path(folder, name) for name in ("stdin", "stdout", "stderr")}
        files["stdin"].write_text(input)
        env, cwd = clean_environment(**env or {}), Path.cwd() / cwd
        process = launch([*COMMAND, *with_database(arguments, env)], env=env, cwd=cwd, **files)
        try:
            await until(lambda: process.poll() is not None, "the command to end", timeout)
        finally:
            process.send_signal(signal.SIGKILL)
        said = files["stdout"].read_text(), files["stderr"].read_text()
    return subprocess.CompletedProcess(arguments, process.returncode, *said)


async def output_of(*command, **options):
    """Run a command that has to succeed."""
    done = await run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Process:
    process = None

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    async def end(self, how):
        if self.running:
            self.process.send_signal(how)
            self.thaw()
            await until(lambda: not self.running, "a process to end")
        return self.process and self.process.returncode

    async def kill(self):
        return await self.end(signal.SIGKILL)

    async def stop(self):
        return await self.end(signal.SIGTERM)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)


class RedisServer(Process):
    """`client` is a plain redis-py client for looking at, or tampering with, the data."""

    def __init__(self, program, directory, *options, certificate=None, **client_options):
        directory.mkdir(parents=True, exist_ok=True)
        self.directory = directory
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.database_url = database_beside(self.url)
        self.listening = {"port": self.port, "bind": "127.0.0.1"}
        if certificate:
            self.listening |= {"port": 0, "tls-port": self.port, "tls-auth-clients": "no"}
            self.listening |= {
                f"tls-{file}-file": certificate for file in ("cert", "key", "ca-cert")
            }
            self.listening |= {"tls-replication": "yes", "tls-cluster": "yes"}
            client_options |= {"ssl": True, "ssl_ca_certs": certificate}
        self.client = redis.Redis("127.0.0.1", self.port, protocol=2, retry=None, **client_options)
        listening = [word for k, v in self.listening.items() for word in (f"--{k}", v)]
        self.command = [
            *(program, *listening, "--dir", directory),
            *("--appendonly", "yes", "--save", "", "--logfile", "redis.log", *options),
        ]

    async def start(self):
        self.process = subprocess.Popen(list(map(str, self.command)))
        await until(self._answers, "Redis to answer")
        return self

    def _answers(self):
        assert self.running, (self.directory / "redis.log").read_text()
        try:
            return self.client.ping()
        except redis.RedisError:
            return False


class Node(Process):
    """`livemines serve`. It keeps its port when it is started again."""

    watched: ClassVar[list["Node"]] = []
    """Those whose logs are checked after each test."""

    def __init__(self, directory, *flags, program=COMMAND, env=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws_url = f"ws://127.0.0.1:{self.port}/ws"
        self.command = [*program, "serve", "--port", self.port, *with_database(flags, env or {})]
        self._directory = directory
        self._env = clean_environment(**env or {})
        self._log = directory / f"node-{self.port}.log"
        self._checked = 0

    @property
    def log(self):
        """All that it has printed, over every start."""
        return self._log.read_text() if self._log.exists() else ""

    @property
    def complaints(self):
        """All that it has printed beyond what every start does."""
        usual = "livemines is at", "Games are kept"
        return [line for line in self.log.splitlines() if not line.startswith(usual)]

    def take_faults(self):
        """What it has printed since the last call, if that tells of a traceback or a failed job.

        A test that causes one on purpose takes it, and any that is left fails the test.
        """
        new = self.log[self._checked :]
        self._checked += len(new)
        return new if _FAULT.search(new) else ""

    @property
    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    async def start(self):
        before = len(self.log)
        if self not in Node.watched:
            Node.watched.append(self)
        self.process = launch(
            self.command, env=self._env, cwd=self._directory, stdout=self._log, stderr=self._log
        )
        await until(
            lambda: "livemines is at" in self.log[before:] or not self.running, "a node", 90
        )
        assert self.running, self.log
        return self

    async def get(self, path, headers=None, method="GET"):
        return await asyncio.to_thread(http_get, self.url + path, headers, method)

    async def metric(self, name, **labels):
        """One sample of /metrics, or 0 if it has none yet."""
        families = text_string_to_metric_families((await self.get("/metrics"))[2].decode())
        samples = (sample for family in families for sample in family.samples)
        return sum(s.value for s in samples if (s.name, s.labels) == (name, labels))

    async def reaches(self, name, value, **labels):
        async def reached():
            return await self.metric(name, **labels) == value

        await until(reached, f"{name} to be {value}")

    async def is_healthy(self):
        return (await self.get("/healthz"))[0] == 200
