"""Background tasks that must not end: one that fails is logged, counted and started again."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable

log = logging.getLogger(__name__)

_RESTART_SECONDS = 1.0

failures: Counter[str] = Counter()
"""By task, since the metrics last took them."""


def supervise(name: str, run: Callable[[], Awaitable[object]]) -> asyncio.Task[None]:
    return asyncio.create_task(_restart_on_failure(name, run), name=name)


async def _restart_on_failure(name: str, run: Callable[[], Awaitable[object]]) -> None:
    while True:
        try:
            await run()
            return
        except Exception:
            log.exception("The background task %s failed, and is restarted", name)
            failures[name] += 1
        await asyncio.sleep(_RESTART_SECONDS)
