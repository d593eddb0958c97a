"""The durable queue, on a real Redis."""

import asyncio
from collections import Counter

import pytest

from livemines import _supervision
from livemines._jobs import runner
from livemines._jobs.queue import Job, JobQueue, enqueue_claimed
from livemines._jobs.runner import JobRunner
from livemines._redis.client import open_redis
from livemines._redis.errors import Unavailable
from livemines._redis.stopping import stop
from livemines._settings import StoreSettings
from tests.support.processes import until


@pytest.fixture
async def start_runners(start_redis, cleanup, monkeypatch):
    monkeypatch.setattr(runner, "_FIRST_RETRY_MS", 1)
    monkeypatch.setattr(runner, "_OUTAGE_MS", 1)
    server = await start_redis()
    opening = open_redis(server.url, StoreSettings())
    redis = await opening.__aenter__()
    cleanup(opening.__aexit__, None, None, None)

    def start(count=1, **handlers):
        queue = JobQueue(redis.caller, redis.clock)
        for _ in range(count):
            jobs = JobRunner(queue, redis.pubsub, redis.clock)
            for kind, handler in handlers.items():
                jobs.register(kind, handler, at_once=4)
            cleanup(stop, asyncio.create_task(jobs.run_forever()))
        return jobs, redis, server

    return start


async def test_each_job_runs_once_and_not_before_it_is_due(start_runners):
    ran = []

    async def note(identifier):
        ran.append((identifier, redis.clock.now()))

    jobs, redis, server = start_runners(3, note=note)
    due = redis.clock.now() + 300
    await asyncio.gather(*(jobs.queue.add("note", f"job{i}", due) for i in range(200)))
    await until(lambda: not server.client.keys("*:jobs:*"))
    assert sorted(identifier for identifier, _ in ran) == sorted(f"job{i}" for i in range(200))
    assert min(at for _, at in ran) >= due


async def test_a_job_that_is_added_while_it_runs_runs_again(start_runners):
    runs = []

    async def again(identifier):
        runs.append(identifier)
        if len(runs) == 1:
            await jobs.queue.add("again", identifier, redis.clock.now() + 50)
        return redis.clock.now() + 1 if len(runs) == 2 else None

    jobs, redis, server = start_runners(again=again)
    await jobs.queue.add("again", "one")
    await until(lambda: not server.client.keys("*:jobs:*"))
    assert runs == ["one"] * 3


async def test_the_job_of_a_dead_node_is_taken_over(start_runners):
    done = asyncio.Queue()
    _, redis, _ = start_runners(work=done.put)
    await redis.caller.run(enqueue_claimed(Job("work", "orphan", redis.clock.now() + 100)))
    assert await done.get() == "orphan"


async def test_a_job_that_keeps_failing_is_set_aside_but_an_outage_is_waited_out(
    start_runners, start_node, livemines, caplog
):
    runs, stuck = Counter(), asyncio.Event()

    async def work(identifier):
        runs[identifier] += 1
        if identifier == "broken" and not stuck.is_set():
            raise ValueError("a bug")
        if identifier == "unlucky" and runs[identifier] < 12:
            raise Unavailable("out of reach")

    async def hang(identifier):
        await stuck.wait()

    jobs, _, server = start_runners(work=work, slow=hang)
    for i in range(10):
        await jobs.queue.add("slow", f"hangs{i}")
    for identifier in ("broken", "unlucky", "sound"):
        await jobs.queue.add("work", identifier)
    await until(lambda: not server.client.keys("*:jobs:work") and jobs.set_aside() == 1)
    assert runs == {"broken": 5, "unlucky": 12, "sound": 1}
    assert jobs.failures == {"work": 5}
    assert jobs.backlog()["slow"] == 6
    assert "work broken failed 5 times" in caplog.text

    await (await start_node("--redis-url", server.url)).stop()  # It sets the database up.
    listed = await livemines("admin", "jobs", "--redis-url", server.url)
    assert listed.stdout == "work broken: ValueError('a bug')\n"
    stuck.set()
    await livemines("admin", "jobs", "--retry", "--redis-url", server.url)
    await until(lambda: runs["broken"] == 6)
    assert await jobs.queue.all_set_aside() == {}


async def test_a_background_task_that_fails_is_logged_counted_and_restarted(monkeypatch, caplog):
    monkeypatch.setattr(_supervision, "_RESTART_SECONDS", 0)
    troubles = [KeyError("one"), KeyError("two")]

    async def fragile():
        if troubles:
            raise troubles.pop()

    await _supervision.supervise("fragile", fragile)
    assert _supervision.failures.pop("fragile") == caplog.text.count("fragile failed") == 2
