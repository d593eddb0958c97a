"""A process that runs a solver, so that one which hangs or crashes can be stopped and named."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing import get_context, parent_process
from multiprocessing.connection import Connection, wait
from threading import Thread
from time import monotonic
from typing import Any, Self

from _livemines_core.levels import MAX_SIDE

from .._failure import CommandFailed
from .solver import Function, SolverFault, ask, load

BUILT_IN = "built-in"

_TICK_SECONDS = 0.1
_LOADING_SECONDS = 120


class Whereabouts(ctypes.Structure):
    """In shared memory, since a message for each move would cost more than the move."""

    _fields_ = (
        ("calls", ctypes.c_uint64),
        ("game", ctypes.c_uint64),
        ("rows", ctypes.c_char * ((MAX_SIDE + 1) * MAX_SIDE)),
    )


class Solver:
    """The worker's side. With no `function`, it is the built-in strategy."""

    def __init__(self, function: Function | None, whereabouts: Whereabouts) -> None:
        self.function = function
        self.whereabouts = whereabouts

    def reveals(self, rows: list[str], mines: int) -> list[tuple[int, int]]:
        self.whereabouts.calls += 1
        self.whereabouts.rows = "\n".join(rows).encode()
        if self.function:
            return [ask(self.function, rows, mines)]
        # Imported late, so that a worker for another solver starts quickly.
        from _livemines_core.coach.strategy import reveals

        return reveals(rows, mines)


class Worker:
    """The parent's side. It takes one job at a time."""

    def __init__(self, name: str, timeout: float) -> None:
        context = get_context("spawn")
        self.name = name
        self.whereabouts: Whereabouts = context.RawValue(Whereabouts)
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(name, theirs, self.whereabouts))
        self._process.start()
        theirs.close()
        self._timeout = timeout
        self._calls = 0
        self._silence = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.join()

    @property
    def rows(self) -> str:
        """The position that the solver was last asked about."""
        return str(self.whereabouts.rows.decode())

    def load(self) -> None:
        """Fail now if the solver cannot be loaded."""
        self.begin(_loaded)
        self.result()

    def begin(self, job: Callable[..., object], *arguments: object) -> None:
        """`job` is called with the worker's `Solver` first."""
        self._silence = 0.0
        with suppress(OSError):  # If the worker has ended, `result` says so.
            self.connection.send((job, arguments))

    def result(self) -> Any:
        """Waits for it."""
        first_done([self])
        try:
            outcome = self.connection.recv() if self.connection.poll() else None
        except (EOFError, OSError):
            self._process.join()
            raise self._fault(f"ended its process, with status {self._process.exitcode}.") from None
        if outcome is None:
            raise self._fault(
                f"gave no answer within {self._patience:g} s. --timeout allows it longer."
            )
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def hangs_after(self, seconds: float) -> bool:
        """Give it the time since it was last asked."""
        calls, self._calls = self._calls, self.whereabouts.calls
        self._silence = self._silence + seconds if calls == self._calls else 0.0
        return self._silence > self._patience

    @property
    def _patience(self) -> float:
        return self._timeout if self._calls else max(self._timeout, _LOADING_SECONDS)

    def _fault(self, what: str) -> Exception:
        if self.whereabouts.calls:
            return SolverFault(what)
        return CommandFailed(f"While it was loading, {self.name} {what}")


def first_done(workers: Sequence[Worker]) -> Worker:
    """One that has a result, has ended or hangs."""
    while True:
        began = monotonic()
        ready = wait([worker.connection for worker in workers], _TICK_SECONDS)
        waited = min(monotonic() - began, _TICK_SECONDS)  # More is a pause, as by Ctrl-Z.
        hung = [it for it in workers if it.connection not in ready and it.hangs_after(waited)]
        if done := hung or [it for it in workers if it.connection in ready]:
            return done[0]


def _serve(name: str, connection: Connection, whereabouts: Whereabouts) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    Thread(target=_end_with_parent, daemon=True).start()
    # What the solver prints must not land among the results, or be lost when it is stopped.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    solver = None
    with suppress(EOFError, ConnectionError):
        while True:
            job, arguments = connection.recv()
            try:
                solver = solver or Solver(None if name == BUILT_IN else load(name), whereabouts)
                connection.send(job(solver, *arguments))
            except (CommandFailed, SolverFault) as error:
                connection.send(error)


def _loaded(solver: Solver) -> bool:
    return True


def _end_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
