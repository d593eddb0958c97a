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

_PR_SET_PDEATHSIG = 1
_MOST_MEMORY = 2 << 30
_GRACE_SECONDS = 5


def framed(content: bytes) -> bytes:
    return len(content).to_bytes(LENGTH_BYTES) + content


def load(module: str) -> None:
    _die_in(0)  # The parent allows an import more time than a job.
    import_module(module)


def serve(timeout: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    calls, outcomes = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not land among the frames.
    import_module("_livemines_core.coach.no_guess")
    _confine()

    outcome: object = "ready"
    with suppress(BrokenPipeError), outcomes:
        while True:
            outcomes.write(framed(pickle.dumps(outcome)))
            outcomes.flush()
            if not (length := calls.read(LENGTH_BYTES)):
                return
            _die_in(timeout + _GRACE_SECONDS)
            outcome = _perform(calls.read(int.from_bytes(length)))
            _die_in(0)


def _perform(call: bytes) -> tuple[str, object]:
    try:
        function, args = pickle.loads(call)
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


def _die_in(seconds: float) -> None:
    """Ends an orphan that is stuck in native code, where no Python thread or handler can run."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, seconds)


if __name__ == "__main__":
    serve(float(sys.argv[1]))
