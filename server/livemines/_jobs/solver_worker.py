"""The worker process of a `Pool`: pickled calls come in on stdin, and outcomes go to stdout."""

import ctypes
import os
import pickle
import signal
import sys
import tempfile
import traceback
from contextlib import suppress
from importlib import import_module

from _livemines_core.refusal import Refusal

LENGTH_BYTES = 4
OUT_OF_TIME = None if sys.platform == "win32" else -signal.SIGPROF  # As an exit status.

_PR_SET_PDEATHSIG = 1
_MOST_MEMORY = 2 << 30


def framed(content: bytes) -> bytes:
    return len(content).to_bytes(LENGTH_BYTES) + content


def serve(timeout: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    calls, outcomes = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not land among the frames.
    import_module("_livemines_core.coach.no_guess")
    _confine()

    with suppress(BrokenPipeError), outcomes:
        while length := calls.read(LENGTH_BYTES):
            outcome = _perform(calls.read(int.from_bytes(length)), timeout)
            _die_after(0)
            outcomes.write(framed(pickle.dumps(outcome)))
            outcomes.flush()


def _perform(call: bytes, timeout: float) -> tuple[str, object]:
    try:
        function, args = pickle.loads(call)  # Its imports take none of the job's time.
        _die_after(timeout)
        return "done", function(*args)
    except Refusal as refusal:
        return "refused", (refusal.code, refusal.text, refusal.retry_ms)
    except Exception:
        return "failed", traceback.format_exc()


def _confine() -> None:
    if sys.platform != "win32":
        import resource

        # ms_toollib leaves a crash.log wherever it aborts. In a deleted directory it cannot.
        with suppress(OSError), tempfile.TemporaryDirectory() as nowhere:
            os.chdir(nowhere)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):  # The limit may be lower already, or unsupported.
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def _die_after(cpu_seconds: float) -> None:
    """By the signal's own action, since no Python thread or handler can run in native code."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)


if __name__ == "__main__":
    serve(float(sys.argv[1]))
