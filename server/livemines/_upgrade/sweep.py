"""One pass over the store's keys, which queues a job for each thing that needs one.

Running an old game's ending again repairs any result that was lost, and archives the game. The
queue is the record of what is left, so the move resumes after any interruption. The pass itself is
quick and starts over if it is cut short, since a cursor means nothing to a restarted Redis.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping

from _livemines_core.calendar import DAY_MS

from .._archive.documents import ArchivedDocuments
from .._games.logs import ARCHIVING, ENDING
from .._jobs.queue import enqueue
from .._jobs.runner import JobRunner
from .._rankings.history import ARCHIVING_HISTORY
from .._redis.caller import Command
from .._redis.client import Redis
from .._redis.keys import parts_of

log = logging.getLogger(__name__)

SWEEP, _PROGRESS = "upgrade", "upgrade-progress"
FIRST, _SECOND = "first", "second"

_MS_PER_GAME = 4  # Old games are spread over time, so that today's endings do not wait behind them.
_GRACE_MS = 60_000
_FIRST_REPORT_MS, _REPORT_MS = 2000, 5000


class Sweep:
    def __init__(
        self,
        redis: Redis,
        jobs: JobRunner,
        documents: Iterable[ArchivedDocuments],
        jobs_by_key: Mapping[str, str],
        archive_is_down: Callable[[], bool],
    ) -> None:
        """`jobs_by_key` gives, for a kind of key, the kind of job that its subject wants run."""
        self._redis = redis
        self._clock = redis.clock
        self._queue = jobs.queue
        self._archive_is_down = archive_is_down
        self._jobs_by_key = dict(jobs_by_key)
        self._documents: dict[str, ArchivedDocuments] = {}
        if True:
            self._jobs_by_key["history"] = ARCHIVING_HISTORY
            self._documents = {each.kind: each for each in documents}
        jobs.register(SWEEP, self._sweep, at_once=1)
        jobs.register(_PROGRESS, self._report, at_once=1)

    async def _sweep(self, which: str) -> None:
        games, others, due = 0, 0, self._clock.now()
        async for keys in self._redis.scan():
            work: list[tuple[Command, ...]] = []
            for key in keys:
                kind, identifier = parts_of(key)
                if kind == "game":
                    games, due = games + 1, max(due + _MS_PER_GAME, self._clock.now())
                    outlast = "PEXPIREAT", key, due + _GRACE_MS, "GT"
                    work.append((outlast, *enqueue(ENDING, identifier, due)))
                elif commands := self._commands(kind, identifier):
                    others += 1
                    work.append(commands)
            run = self._redis.caller.run
            await asyncio.gather(*(run(*commands, even_when_full=True) for commands in work))
        if games or others:
            log.info("Upgrade: queued %d games and %d other records", games, others)
            now = self._clock.now()
            await self._queue.add(_PROGRESS, str(max(due, now)), now + _FIRST_REPORT_MS)
            if which == FIRST:  # For what the older nodes write until they are all replaced.
                await self._queue.add(SWEEP, _SECOND, now + DAY_MS)

    def _commands(self, kind: str, identifier: str) -> tuple[Command, ...]:
        commands: tuple[Command, ...] = ()
        if kind in self._jobs_by_key:
            commands += enqueue(self._jobs_by_key[kind], identifier, self._clock.now())
        if kind in self._documents:
            commands += self._documents[kind].archiving(identifier)
        return commands

    async def _report(self, last_due: str) -> int | None:
        now, count = self._clock.now(), self._queue.count
        if self._archive_is_down():  # Writes that keep being put off would not be counted.
            log.info("Upgrade: waiting for the archive")
            return now + _REPORT_MS
        endings = await count(ENDING, int(last_due))
        # A game that is written waits in the queue, but for a later day.
        writes = await count(ARCHIVING, min(now, int(last_due)) + _FIRST_REPORT_MS)
        histories = await count(ARCHIVING_HISTORY, now + DAY_MS)
        if not (endings or writes or histories):
            log.info("Upgrade: done")
            return None
        log.info("Upgrade: %d games and %d histories are left", endings + writes, histories)
        return now + _REPORT_MS
