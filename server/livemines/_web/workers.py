"""Several nodes on one listening socket, each a process that is replaced if it dies."""

import asyncio
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from multiprocessing.connection import Connection as Pipe

from prometheus_client.multiprocess import mark_process_dead

from .._redis.errors import CannotStart
from .._settings import Settings
from .metrics import SHARED_DIRECTORY
from .node import running_node
from .process import run_process, stop_signal

log = logging.getLogger(__name__)

_RESTART_SECONDS = 1.0


@asynccontextmanager
async def running_workers(
    settings: Settings, url: str, listener: socket.socket
) -> AsyncIterator[None]:
    if sys.platform == "win32":
        raise CannotStart("--workers needs Linux or macOS. Run several servers instead.")
    others = settings.model_copy(update={"demo_bots": 0})
    workers = [_Worker(others if i else settings, url, listener) for i in range(settings.workers)]
    with tempfile.TemporaryDirectory(prefix="livemines-metrics-") as directory:
        os.environ[SHARED_DIRECTORY] = directory
        keepers: list[asyncio.Task[None]] = []
        try:
            await asyncio.gather(*(worker.start() for worker in workers))
            keepers += (asyncio.create_task(worker.keep_running()) for worker in workers)
            yield
        finally:
            for keeper in keepers:
                keeper.cancel()
            await asyncio.gather(*keepers, return_exceptions=True)
            await asyncio.gather(*(worker.stop() for worker in workers))


class _Worker:
    """A worker says through a pipe whether it started, and stops when that pipe closes."""

    def __init__(self, settings: Settings, url: str, listener: socket.socket) -> None:
        self._arguments = settings, url, listener

    async def start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(*self._arguments, theirs))
        # It inherits this, and so starts in peace. Ctrl-C reaches it as a closed pipe.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            self._process.start()
        finally:
            signal.signal(signal.SIGINT, handler)
        theirs.close()
        await _readable(self._pipe.fileno())
        try:
            trouble = self._pipe.recv()
        except EOFError:
            trouble = "A worker stopped while starting."
        if trouble:
            raise CannotStart(trouble)

    async def keep_running(self) -> None:
        while True:
            await _readable(self._process.sentinel)
            await self.stop()
            log.warning("A worker ended with code %s, and is replaced", self._process.exitcode)
            await asyncio.sleep(_RESTART_SECONDS)
            try:
                await self.start()
            except CannotStart as error:
                log.warning("%s", error)

    async def stop(self) -> None:
        self._pipe.close()
        await asyncio.to_thread(self._process.join)
        mark_process_dead(self._process.pid)  # type: ignore[no-untyped-call]


async def _readable(descriptor: int) -> None:
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    # A copy, since the owner may close the original while this still waits.
    copy = os.dup(descriptor)
    loop.add_reader(copy, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(copy)
        os.close(copy)


def _work(settings: Settings, url: str, listener: socket.socket, pipe: Pipe) -> None:
    async def main() -> None:
        stop = stop_signal()
        try:
            async with running_node(settings, url, listener):
                pipe.send(None)
                orphaned = asyncio.create_task(_readable(pipe.fileno()))
                orphaned.add_done_callback(lambda _: stop.set())
                await stop.wait()
        except CannotStart as error:
            pipe.send(str(error))

    with suppress(BrokenPipeError):  # The parent stopped before this had started.
        run_process(main(), settings.log_level)
