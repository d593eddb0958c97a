"""Removing a deleted player from the stores' files, whose logs outlast what they describe."""

import logging

from .._archive.database import Database
from .._jobs.queue import JobQueue
from .._jobs.runner import JobRunner
from .._redis.client import Redis
from .._redis.keys import central

log = logging.getLogger(__name__)

WIPE = "wipe"
RESTING = central("wiped-lately")

_REST_MS = 15 * 60_000  # A rewrite copies all of Redis, so later deletions share the next one.
_RETRY_MS = 60_000


async def queue_wipe(queue: JobQueue) -> None:
    await queue.add(WIPE, "files")


class Wiping:
    def __init__(self, redis: Redis, database: Database, jobs: JobRunner) -> None:
        self._redis = redis
        self._database = database
        jobs.register(WIPE, self._wipe, at_once=1)

    async def _wipe(self, _: str) -> int | None:
        caller, now = self._redis.caller, self._redis.clock.now
        if (rest_ms := await caller.get("PTTL", RESTING)) > 0:
            return now() + int(rest_ms)
        if not await self._redis.servers.rewrite_files():
            log.warning("Redis could not rewrite its file, which still holds deleted players")
            return now() + _RETRY_MS
        if not await self._database.wipe_deleted():
            return now() + _RETRY_MS
        await caller.run(("SET", RESTING, 1, "PX", _REST_MS), even_when_full=True)
        return None
