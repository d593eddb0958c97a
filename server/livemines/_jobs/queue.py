"""The durable queue: work that must happen, and work that is due at a time. A stored format.

A job is a kind and an id, and carries no data: its handler reads what to do from the store. It
lives in the slot of its id, so the write that calls for a job can add it in the same step.
"""

import asyncio
from typing import NamedTuple

from .._redis.caller import Caller, Command
from .._redis.clock import Clock
from .._redis.keys import TAGS, tag_for, tagged

LEASE_MS = 5000


class Job(NamedTuple):
    kind: str
    id: str
    lease: int  # When another node may take it over. It also tells this run from any other.

    @property
    def name(self) -> str:
        return f"{self.kind} {self.id}"


class Survey(NamedTuple):
    set_aside: int
    earliest: dict[str, int]  # By kind.
    overdue: dict[str, int]
    awaiting_since: int | None  # When the database first turned away a job that still waits for it.


def queue_key(kind: str, tag: str) -> str:
    return tagged(tag, f"jobs:{kind}")


def channel_of(tag: str) -> str:
    return tagged(tag, "jobs")


def _failures_key(tag: str) -> str:
    return tagged(tag, "job-failures")


def _awaiting_key(tag: str) -> str:
    return tagged(tag, "jobs-awaiting-database")


def _set_aside_key(tag: str) -> str:
    return tagged(tag, "jobs-set-aside")


def enqueue(kind: str, identifier: str, due: int) -> tuple[Command, Command]:
    """Commands that add a job. If it is waiting already, the earlier time holds."""
    tag = tag_for(identifier)
    add = "ZADD", queue_key(kind, tag), "LT", due, identifier
    return add, ("SPUBLISH", channel_of(tag), f"{kind} {due}")


def enqueue_claimed(job: Job) -> Command:
    """A command that adds a job which its caller is about to run, with `JobRunner.run`."""
    return "ZADD", queue_key(job.kind, tag_for(job.id)), job.lease, f"!{job.id}"


class JobQueue:
    def __init__(self, caller: Caller, clock: Clock) -> None:
        self._caller = caller
        self._clock = clock

    async def add(self, kind: str, identifier: str, due: int | None = None) -> None:
        commands = enqueue(kind, identifier, due or self._clock.now())
        await self._caller.run(*commands, even_when_full=True)

    def lease(self, kind: str, identifier: str) -> Job:
        return Job(kind, identifier, self._clock.now() + LEASE_MS)

    async def claim_for_now(self, job: Job) -> None:
        """Add a job that its caller is about to run. If the caller dies, another node runs it."""
        await self._caller.run(enqueue_claimed(job), even_when_full=True)

    async def holds(self, kind: str, identifier: str) -> bool:
        """Whether the job is waiting or running."""
        key = queue_key(kind, tag_for(identifier))
        return any(await self._caller.get("ZMSCORE", key, identifier, f"!{identifier}"))

    async def count(self, kind: str, due_by: int) -> int:
        counts = (self._caller.get("ZCOUNT", queue_key(kind, t), "-inf", due_by) for t in TAGS)
        return sum(await asyncio.gather(*counts))

    async def survey(self, tag: str, kinds: list[str]) -> Survey:
        keys = [_set_aside_key(tag), _awaiting_key(tag), *(queue_key(kind, tag) for kind in kinds)]
        now = str(self._clock.now())
        set_aside, since, queues = await self._caller.call("survey_jobs", keys, now)
        found = {k: queue for k, queue in zip(kinds, queues, strict=False) if queue[0] is not False}
        earliest = {kind: int(due) for kind, (due, _) in found.items()}
        overdue = {kind: count for kind, (_, count) in found.items()}
        return Survey(set_aside, earliest, overdue, int(since) if since else None)

    async def claim(self, kind: str, tag: str, most: int) -> tuple[list[Job], int | None]:
        """Lease the jobs that are due. Also gives when the next is."""
        now = self._clock.now()
        claimed, earliest = await self._caller.call(
            "claim_jobs", [queue_key(kind, tag)], str(now), str(now + LEASE_MS), most
        )
        jobs = [Job(kind, identifier.decode(), now + LEASE_MS) for identifier in claimed]
        return jobs, None if earliest is False else int(earliest)

    async def renew(self, job: Job) -> Job:
        longer, key = self.lease(job.kind, job.id), queue_key(job.kind, tag_for(job.id))
        held = await self._caller.call("renew_job", [key], job.id, job.lease, str(longer.lease))
        return longer if held else job

    async def finish(self, job: Job, again: int | None = None, *, succeeded: bool = True) -> None:
        tag = tag_for(job.id)
        keys = [queue_key(job.kind, tag), _failures_key(tag), channel_of(tag), _awaiting_key(tag)]
        name = job.name if succeeded else ""
        await self._caller.call(
            "finish_job", keys, job.id, job.lease, name, str(again or ""), job.kind
        )

    async def note_awaiting_database(self, job: Job) -> None:
        note = "ZADD", _awaiting_key(tag_for(job.id)), "NX", self._clock.now(), job.name
        await self._caller.run(note, even_when_full=True)

    async def count_failure(self, job: Job) -> int:
        count = "HINCRBY", _failures_key(tag_for(job.id)), job.name, 1
        return int((await self._caller.run(count, even_when_full=True))[0])

    async def set_aside(self, job: Job, cause: str) -> None:
        note = "HSET", _set_aside_key(tag_for(job.id)), job.name, cause
        await self._caller.run(note, even_when_full=True)
        await self.finish(job)

    async def all_set_aside(self) -> dict[str, str]:
        """Each job's name, with its last error."""
        found = await asyncio.gather(
            *(self._caller.get("HGETALL", _set_aside_key(t)) for t in TAGS)
        )
        flat = [part.decode() for parts in found for part in parts]
        return dict(zip(flat[::2], flat[1::2], strict=True))

    async def retry(self, name: str) -> None:
        kind, _, identifier = name.partition(" ")
        forget = "HDEL", _set_aside_key(tag_for(identifier)), name
        again = enqueue(kind, identifier, self._clock.now())
        await self._caller.run(forget, *again, even_when_full=True)
