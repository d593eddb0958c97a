"""The Redis that `serve` runs for itself when it is given no URL."""

import asyncio
import logging
import os
import signal
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from .append_only import drop_zeroed_tail, explain_failure
from .errors import CannotStart
from .program import find_redis

log = logging.getLogger(__name__)

_LOCK_SECONDS = 5.0
_LONGEST_SOCKET_PATH = 100
_POLL_SECONDS = 0.02
_PING_SECONDS = 2.0
_STOP_SECONDS = 10.0

# Redis outlives a parent that is killed with -9. So a shell stands between the two, and stops
# Redis when its input, which only the parent holds open, comes to an end. A suspended Redis has
# to be resumed before it can obey.
_WATCHDOG = """
exec 3<&0
"$@" & redis=$!
{ read -r _ <&3; kill "$redis"; kill -CONT "$redis"; } 2>/dev/null & reader=$!
wait "$redis"
kill "$reader" 2>/dev/null
"""


async def running_private_redis(directory: Path) -> str | None:
    """The URL of the private Redis that is serving this directory, if one is."""
    with suppress(OSError):
        socket = (directory / "redis.socket-path").read_text()
        with suppress(TimeoutError):  # It is there but silent, which the caller will report.
            if not await asyncio.wait_for(_answers(socket), _PING_SECONDS):
                return None
        return _url(socket)
    return None


@asynccontextmanager
async def private_redis(directory: Path, appendfsync: str = "always") -> AsyncIterator[str]:
    """Run Redis on the directory's data, restarting it if it dies. Gives its URL."""
    if sys.platform == "win32":
        raise CannotStart("Redis has no Windows build: use WSL, docker compose or --redis-url.")
    directory = await asyncio.to_thread(directory.resolve)
    async with locked(directory) as lock:
        program = await find_redis()
        with _socket_path(directory) as socket:
            redis = _Redis(program, directory, socket, lock, appendfsync)
            try:
                await redis.start()
                supervising = asyncio.create_task(redis.supervise())
                try:
                    yield _url(socket)
                finally:
                    supervising.cancel()
            finally:
                await redis.stop()


class _Redis:
    def __init__(
        self, program: Path, directory: Path, socket: str, lock: int, appendfsync: str
    ) -> None:
        self._program = program
        self._socket = socket
        self._lock = lock
        self._directory = directory
        self._log = directory / "redis.log"
        self._process: asyncio.subprocess.Process | None = None
        self._command = [
            *(str(program), "--dir", str(directory), "--logfile", str(self._log)),
            *("--port", "0", "--unixsocket", socket, "--unixsocketperm", "700"),
            # Without the preamble, Redis 7, Redis 8 and Valkey can all read each other's data.
            *("--appendonly", "yes", "--aof-use-rdb-preamble", "no", "--save", ""),
            *("--appendfsync", appendfsync, "--maxmemory-policy", "noeviction"),
        ]

    async def start(self) -> None:
        with _using(self._directory):
            drop_zeroed_tail(self._directory)
            logged = self._log.stat().st_size if self._log.exists() else 0
        self._process = await asyncio.create_subprocess_exec(
            *("/bin/sh", "-c", _WATCHDOG, "livemines-redis", *self._command),
            env=os.environ | {"LC_ALL": "C"},  # Redis 8 exits if the locale is not installed.
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.DEVNULL,
            pass_fds=[self._lock],  # The directory stays locked for as long as Redis can write.
            start_new_session=True,  # Ctrl-C must leave time to pause the games first.
        )
        while not await _answers(self._socket):
            if self._process.returncode is not None:
                cause = explain_failure(self._directory, self._program, self._log, logged)
                raise CannotStart(f"The private Redis did not start. {cause}See {self._log}.")
            await asyncio.sleep(_POLL_SECONDS)

    async def supervise(self) -> None:
        while self._process:
            await self._process.wait()
            log.warning("The private Redis stopped, and is being restarted. See %s", self._log)
            await self.stop()
            try:
                await self.start()
            except CannotStart as error:
                log.warning("%s", error)
                await asyncio.sleep(_LOCK_SECONDS)

    async def stop(self) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.close()
            try:
                await asyncio.wait_for(self._process.wait(), _STOP_SECONDS)
            except TimeoutError:
                log.warning("The private Redis did not stop in time, and is killed")
                with suppress(ProcessLookupError):
                    os.killpg(self._process.pid, signal.SIGKILL)


@contextmanager
def _using(directory: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotStart(f"Cannot use the data directory {directory}: {error.strerror}.") from None


@asynccontextmanager
async def locked(directory: Path) -> AsyncIterator[int]:
    import fcntl

    with _using(directory):
        await asyncio.to_thread(directory.mkdir, 0o700, parents=True, exist_ok=True)
        lock = os.open(directory / "lock", os.O_CREAT | os.O_RDWR, 0o600)
    try:
        # After kill -9, the former Redis takes a moment to finish writing and let go.
        for _ in range(int(_LOCK_SECONDS / _POLL_SECONDS)):
            with suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            await asyncio.sleep(_POLL_SECONDS)
        else:
            raise CannotStart(
                f"The data directory {directory} is in use by another livemines. "
                "Stop that one, or choose another --data-dir."
            )
        yield lock
    finally:
        os.close(lock)


@contextmanager
def _socket_path(directory: Path) -> Iterator[str]:
    socket = str(directory / "redis.socket")
    with ExitStack() as stack:
        with _using(directory):
            if len(socket.encode()) > _LONGEST_SOCKET_PATH:
                short = tempfile.TemporaryDirectory(prefix="livemines-", dir="/tmp")
                socket = f"{stack.enter_context(short)}/redis.socket"
            (directory / "redis.socket-path").write_text(socket)
        yield socket


def _url(socket: str) -> str:
    return f"unix://{quote(socket)}"


async def _answers(socket: str) -> bool:
    """Whether Redis is there and has finished loading."""
    try:
        reader, writer = await asyncio.open_unix_connection(socket)
        try:
            writer.write(b"PING\r\n")
            return await reader.readline() == b"+PONG\r\n"
        finally:
            writer.close()
    except OSError:
        return False
