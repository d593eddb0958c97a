"""Solver work, in worker processes that can be killed: a solver may hang, or abort its process.

A job's limit is in CPU time. So on a busy machine it is slow, or its caller is told "busy", but no
board is blamed and no worker has to start again.
"""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from . import solver_worker
from .solver_worker import LENGTH_BYTES, OUT_OF_TIME, framed

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")

# Beyond a job's limit, by the clock.
_PATIENCE_SECONDS = 30
_STUCK_SECONDS = 300
_FILE_SECONDS = 5
_RETRY_MS = 1000


class WorkerFailed(Refusal):
    """The job crashed its worker, or ran out of time."""


class Solvers:
    """Separate pools, so that a first click never waits for a hint, nor a hint for a bot or a file.

    Each runs module-level functions, and starts its workers only when they are needed.
    """

    def __init__(self, workers: int, timeout: float, queue: int) -> None:
        self.dealing = Pool(workers, timeout, queue, niceness=2)
        # A hard board takes ten times as long, so a crowd is told "busy" sooner.
        self.dealing_hard = Pool(workers, timeout, min(queue, 4 * workers), niceness=2)
        self.coaching = Pool(workers, timeout, queue, niceness=5)
        self.background = Pool(1, timeout, queue, niceness=10)
        self.puzzles = Pool(1, timeout, queue, niceness=5)
        self.analysis = Pool(1, timeout, queue, niceness=10)
        self.drawing = Pool(1, timeout, queue, niceness=10)
        self.files = Pool(1, min(timeout, _FILE_SECONDS), queue, niceness=5)

    async def close(self) -> None:
        await asyncio.gather(*(pool.close() for pool in vars(self).values()))


class Pool:
    def __init__(self, workers: int, timeout: float, queue: int, niceness: int) -> None:
        self._timeout = timeout
        self._room = workers + queue
        self._workers = [_Worker(timeout, niceness) for _ in range(workers)]
        # Last in, first out: a quiet server keeps using one warm worker and starts no other.
        self._idle: asyncio.LifoQueue[_Worker] = asyncio.LifoQueue()
        for worker in self._workers:
            self._idle.put_nowait(worker)
        self._jobs: set[asyncio.Task[Any]] = set()
        self._closed = False

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        if self._closed:
            raise _stopping()
        if len(self._jobs) >= self._room:
            raise _busy()
        # A caller that gives up leaves its job to finish, which is cheaper than a new worker.
        job = self._begin(self._work(pickle.dumps((function, args))))
        await asyncio.wait([job], timeout=self._timeout + _PATIENCE_SECONDS)
        if not job.done():
            raise _busy()
        if job.cancelled():
            raise _stopping()
        result: T = job.result()
        return result

    def warm(self) -> None:
        """Start a worker ahead of need, without waiting for it."""
        if not (self._closed or self._jobs or any(worker.alive for worker in self._workers)):
            self._begin(self._work(pickle.dumps((int, ()))))

    async def close(self) -> None:
        self._closed = True
        for job in self._jobs:
            job.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        await asyncio.gather(*(worker.stop() for worker in self._workers))

    def _begin(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        job = asyncio.create_task(work)
        self._jobs.add(job)
        job.add_done_callback(self._forget)
        return job

    def _forget(self, job: asyncio.Task[Any]) -> None:
        self._jobs.discard(job)
        if not job.cancelled():
            job.exception()  # Its caller may have left, and the worker has logged the cause.

    async def _work(self, call: bytes) -> Any:
        try:
            async with asyncio.timeout(self._timeout):
                worker = await self._idle.get()
        except TimeoutError:
            raise _busy() from None
        try:
            return await worker.ask(call)
        finally:
            self._idle.put_nowait(worker)


class _Worker:
    """One process at a time, replaced at the next job after it dies."""

    def __init__(self, timeout: float, niceness: int) -> None:
        self._timeout = timeout
        self._niceness = niceness
        self._process: Process | None = None

    @property
    def alive(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def ask(self, call: bytes) -> Any:
        try:
            async with asyncio.timeout(self._timeout + _STUCK_SECONDS):
                outcome, value = await self._exchange(call)
        except OSError as error:  # A TimeoutError is one.
            await self.stop()
            log.warning("An analysis worker is stuck, or could not start: %r", error)
            raise _busy() from None
        if outcome == "refused":
            raise Refusal(*value)
        if outcome == "failed":
            log.error("An analysis failed:\n%s", value)
            raise _crashed()
        return value

    async def stop(self) -> None:
        if process := self._process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()
            self._process = None

    async def _start(self) -> Process:
        await self.stop()
        # -P keeps the working directory out of the worker's import path.
        command = ("-P", "-m", solver_worker.__name__, str(self._timeout))
        self._process = await asyncio.create_subprocess_exec(
            sys.executable,
            *command,
            stdin=PIPE,
            stdout=PIPE,
            start_new_session=True,  # Ctrl-C would reach it while it is still importing.
        )
        _lower_priority(self._process.pid, self._niceness)
        return self._process

    async def _exchange(self, call: bytes) -> Any:
        process = self._process if self._process and self.alive else await self._start()
        assert process.stdin
        assert process.stdout
        if not process.stdin.is_closing():
            process.stdin.write(framed(call))
        with suppress(EOFError):
            length = int.from_bytes(await process.stdout.readexactly(LENGTH_BYTES))
            return pickle.loads(await process.stdout.readexactly(length))
        if (status := await process.wait()) == OUT_OF_TIME:
            log.warning("An analysis ran out of time, and its worker was stopped.")
            raise _out_of_time(self._timeout)
        log.warning("An analysis worker died with status %d", status)
        raise _crashed()


def _lower_priority(pid: int, niceness: int) -> None:
    """From outside, since a worker's imports would take half of a busy node's core for a second."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, pid, os.nice(0) + niceness)
            # Linux may share a core between sessions first, and then heeds only this: sched(7).
            Path(f"/proc/{pid}/autogroup").write_text(str(niceness))


def _busy() -> Refusal:
    return Refusal(
        "unavailable", Text("solver.busy", "The solver is busy. Try again in a moment."), _RETRY_MS
    )


def _out_of_time(seconds: float) -> Refusal:
    text = Text(
        "solver.timeout", "The solver found no answer within {seconds} s.", seconds=f"{seconds:g}"
    )
    return WorkerFailed("unavailable", text)


def _crashed() -> Refusal:
    return WorkerFailed("unavailable", Text("solver.crashed", "The solver crashed on this board."))


def _stopping() -> Refusal:
    return Refusal("unavailable", Text("server.stopping", "The server is stopping."), _RETRY_MS)
