"""Taking jobs from the durable queue as they fall due. Every node does so."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import TypeAlias

from _livemines_core.refusal import Refusal

from .._redis.clock import Clock
from .._redis.keys import TAGS
from .._redis.pubsub import PubSub
from .queue import LEASE_MS, Job, JobQueue, Survey, channel_of

log = logging.getLogger(__name__)

JobHandler: TypeAlias = Callable[[str], Awaitable[int | None]]
"""Takes the job's id, and gives the time at which to run it again, if any.

It may be run twice, even at once on two nodes, so each of its steps must be safe to repeat.
"""

_SURVEY_SECONDS = 3.0  # Finds the leases of dead nodes, and whatever pub/sub lost.
_OUTAGE_MS = 1000
_FIRST_RETRY_MS = 500
_MOST_FAILURES = 5


@dataclass
class _Kind:
    handler: JobHandler
    at_once: int
    running: int = 0
    paused_until: int = 0
    due: dict[str, int] = field(default_factory=dict)  # The earliest job under each tag.


class JobRunner:
    """Each kind has its own queues and its own room, so a slow or failing one delays no other."""

    def __init__(self, queue: JobQueue, pubsub: PubSub, clock: Clock) -> None:
        self.queue = queue
        self.failures: Counter[str] = Counter()  # By kind, since the metrics last took them.
        self._pubsub = pubsub
        self._clock = clock
        self._kinds: dict[str, _Kind] = {}
        self._surveys: dict[str, Survey] = {}
        self._stale: set[str] = set()
        self._wake = asyncio.Event()

    def register(self, kind: str, handler: JobHandler, at_once: int = 64) -> None:
        self._kinds[kind] = _Kind(handler, at_once)

    def backlog(self) -> dict[str, int]:
        """The jobs of each kind that were overdue at the last survey."""
        surveys = self._surveys.values()
        return {kind: sum(it.overdue.get(kind, 0) for it in surveys) for kind in self._kinds}

    def set_aside(self) -> int:
        return sum(survey.set_aside for survey in self._surveys.values())

    def database_lag_ms(self) -> int:
        """How long the database has kept a job waiting, at the most."""
        now = self._clock.now()
        return max((now - (it.awaiting_since or now) for it in self._surveys.values()), default=0)

    async def run_forever(self) -> None:
        listeners = {channel_of(tag): partial(self._hear, tag) for tag in TAGS}
        for channel, listener in listeners.items():
            self._pubsub.listen(channel, listener)
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._survey_regularly())
                while True:
                    self._wake.clear()
                    await self._survey()
                    await asyncio.gather(*(self._claim(kind, tasks) for kind in self._kinds))
                    await self._sleep_until_due()
        finally:
            for channel, listener in listeners.items():
                self._pubsub.unlisten(channel, listener)

    async def run(self, job: Job, handler: JobHandler | None = None) -> bool:
        """Run a claimed job, and give whether it succeeded. If not, it stays in the queue."""
        work = asyncio.ensure_future((handler or self._kinds[job.kind].handler)(job.id))
        try:
            while not (await asyncio.wait([work], timeout=LEASE_MS / 3000))[0]:
                with suppress(Refusal):
                    job = await self.queue.renew(job)
        finally:
            work.cancel()
        error = work.exception()
        with suppress(Refusal):  # Its lease runs out, and it is run again.
            await (self._fail(job, error) if error else self.queue.finish(job, work.result()))
        return error is None

    async def _fail(self, job: Job, error: BaseException) -> None:
        now = self._clock.now()
        if getattr(error, "is_outage", False):  # Not the job's fault, however long it lasts.
            if kind := self._kinds.get(job.kind):
                kind.paused_until = now + _OUTAGE_MS
            if getattr(error, "awaits_database", False):
                await self.queue.note_awaiting_database(job)
            await self.queue.finish(job, now + _OUTAGE_MS, succeeded=False)
            return
        self.failures[job.kind] += 1
        if (failures := await self.queue.count_failure(job)) < _MOST_FAILURES:
            log.warning("The job %s failed, and will be retried: %r", job.name, error)
            again = now + _FIRST_RETRY_MS * 2 ** (failures - 1)
            await self.queue.finish(job, again, succeeded=False)
        else:
            log.error(
                "The job %s failed %d times and is set aside. See `livemines admin jobs`.",
                *(job.name, failures),
                exc_info=error,
            )
            await self.queue.set_aside(job, repr(error))

    def _hear(self, tag: str, message: bytes) -> None:
        """A message names a kind and a time. An empty one means that some may have been lost."""
        name, _, due = message.decode().partition(" ")
        if not message:
            self._stale.add(tag)
        elif (kind := self._kinds.get(name)) and int(due) < kind.due.get(tag, inf):
            kind.due[tag] = int(due)
        else:
            return
        self._wake.set()

    async def _survey_regularly(self) -> None:
        while True:
            self._stale.update(TAGS)
            self._wake.set()
            await asyncio.sleep(_SURVEY_SECONDS)

    async def _survey(self) -> None:
        async def survey(tag: str) -> None:
            with suppress(Refusal):  # One shard's outage must not stop the jobs on the others.
                found = self._surveys[tag] = await self.queue.survey(tag, list(self._kinds))
                for name, due in found.earliest.items():
                    known = self._kinds[name].due
                    known[tag] = min(due, known.get(tag, due))

        stale, self._stale = self._stale, set()
        await asyncio.gather(*map(survey, stale))

    async def _claim(self, name: str, tasks: asyncio.TaskGroup) -> None:
        kind, now = self._kinds[name], self._clock.now()
        room = kind.at_once - kind.running if now >= kind.paused_until else 0
        due = sorted((at, tag) for tag, at in kind.due.items() if at <= now)[:room]

        async def claim(tag: str) -> None:
            del kind.due[tag]
            with suppress(Refusal):  # The next survey finds them again.
                jobs, earliest = await self.queue.claim(name, tag, room // len(due))
                if earliest is not None:
                    kind.due[tag] = min(earliest, kind.due.get(tag, earliest))
                kind.running += len(jobs)
                for job in jobs:
                    tasks.create_task(self._run_counted(kind, job))

        await asyncio.gather(*(claim(tag) for _, tag in due))

    async def _run_counted(self, kind: _Kind, job: Job) -> None:
        try:
            await self.run(job)
        finally:
            kind.running -= 1
            self._wake.set()

    async def _sleep_until_due(self) -> None:
        times = [
            max(min(kind.due.values()), kind.paused_until)
            for kind in self._kinds.values()
            if kind.due and kind.running < kind.at_once
        ]
        with suppress(TimeoutError):
            async with asyncio.timeout((min(times) - self._clock.now()) / 1000 if times else None):
                await self._wake.wait()
