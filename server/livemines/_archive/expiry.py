"""Deleting what has been in the archive for longer than the operator wants it."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeAlias

from .._jobs.runner import JobRunner
from .._redis.clock import Clock

Step: TypeAlias = Callable[[int], Awaitable[None]]
"""Deletes what a subject has kept since before the given time."""

_JOB = "archive-expiry"
_SHORTEST_MS, _LONGEST_MS = 500, 3_600_000


class Expiry:
    def __init__(
        self, steps: Sequence[Step], jobs: JobRunner, clock: Clock, lifetime_ms: int | None
    ) -> None:
        self._steps = steps
        self._queue = jobs.queue
        self._clock = clock
        self._lifetime_ms = lifetime_ms
        jobs.register(_JOB, self._expire, at_once=1)

    async def start(self) -> None:
        if self._lifetime_ms:
            await self._queue.add(_JOB, "all")

    async def _expire(self, _: str) -> int | None:
        if not self._lifetime_ms:
            return None
        for step in self._steps:
            await step(self._clock.now() - self._lifetime_ms)
        return self._clock.now() + min(max(self._lifetime_ms // 10, _SHORTEST_MS), _LONGEST_MS)
