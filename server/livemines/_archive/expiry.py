"""Clearing up the database: hourly, or more often if the operator keeps things only briefly."""

from collections.abc import Awaitable, Callable

from .._jobs.runner import JobRunner
from .._redis.client import Redis

EXPIRY = "archive-expiry"
_SHORTEST_MS, _LONGEST_MS = 500, 3_600_000


class Expiry:
    def __init__(self, redis: Redis, jobs: JobRunner) -> None:
        self.steps: list[Callable[[], Awaitable[None]]] = []
        self.archive_steps: list[Callable[[int], Awaitable[None]]] = []
        """For --keep-archived-days. Each deletes what has been kept since before a time."""
        self._queue = jobs.queue
        self._clock = redis.clock
        self._archived_ms = redis.retention.archived_ms
        shortest = min(redis.retention.guest_ms, self._archived_ms or redis.retention.guest_ms)
        self._rest_ms = min(max(shortest // 10, _SHORTEST_MS), _LONGEST_MS)
        jobs.register(EXPIRY, self._expire, at_once=1)

    async def start(self) -> None:
        await self._queue.add(EXPIRY, "all", None if self._archived_ms else self._next())

    async def _expire(self, _: str) -> int:
        if self._archived_ms:
            for expire in self.archive_steps:
                await expire(self._clock.now() - self._archived_ms)
        for step in self.steps:
            await step()
        return self._next()

    def _next(self) -> int:
        return self._clock.now() + self._rest_ms
