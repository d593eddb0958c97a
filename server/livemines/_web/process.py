"""What every server process needs: a fast loop, logging, and a way to be told to stop."""

import asyncio
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any


def run_process(main: Coroutine[Any, Any, None], log_level: str) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("livemines").setLevel(log_level.upper())
    if sys.platform == "win32":
        asyncio.run(main)
        return
    import resource

    import uvloop

    # The usual soft limit would stop a node at about a thousand sockets.
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most if most > 0 else 10_240, most))
    uvloop.run(main)


def stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    numbers = [signal.SIGINT, signal.SIGTERM]
    # A closed terminal stops the server too, unless `nohup` said otherwise.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        numbers.append(signal.SIGHUP)
    for number in numbers:
        with suppress(NotImplementedError):  # Windows raises KeyboardInterrupt instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop
