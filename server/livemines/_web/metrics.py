"""What `/metrics` tells."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from time import perf_counter

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.process_collector import ProcessCollector

from .._archive.database import Database
from .._backup.daily import DailyBackups
from .._games.endings import stored as endings
from .._jobs.runner import JobRunner
from .._redis.client import Redis
from .._supervision import failures as task_failures

SHARED_DIRECTORY = "PROMETHEUS_MULTIPROC_DIR"
_SECONDS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 2.5)
_SAMPLE_SECONDS = 0.1
_STORE_SAMPLE_SECONDS = 5


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        counter = partial(Counter, registry=registry)
        seconds = partial(Histogram, registry=registry, buckets=_SECONDS)
        # With several workers, a node's own figures add up, and the store's are the same on all.
        own = partial(Gauge, registry=registry, multiprocess_mode="livesum")
        shared = partial(Gauge, registry=registry, multiprocess_mode="livemax")
        self.connections = own("livemines_connections", "Open sockets")
        self._games = own("livemines_games", "Games in memory")
        self._players = own("livemines_players", "Players connected")
        self._moves = counter("livemines_moves", "Moves stored")
        self._ended = counter("livemines_games_ended", "Games that ended", ["mode", "status"])
        self.refusals = counter("livemines_refusals", "Refusals", ["code"])
        self.commit = seconds("livemines_commit_seconds", "A batch's trip to Redis")
        self._lag = seconds("livemines_loop_lag_seconds", "How late a timer ran")
        self._task_failures = counter(
            "livemines_task_failures", "Background tasks restarted", ["task"]
        )
        self._job_failures = counter("livemines_job_failures", "Jobs that failed", ["kind"])
        self._backlog = shared("livemines_jobs_overdue", "Jobs that are due", ["kind"])
        self._set_aside = shared("livemines_jobs_set_aside", "Jobs that kept failing")
        redis = partial(shared, labelnames=["primary"])
        self._redis_used = redis("livemines_redis_memory_bytes", "Memory that Redis uses")
        self._redis_most = redis("livemines_redis_memory_limit_bytes", "Redis's maxmemory")
        self._redis_evicts = redis("livemines_redis_evicts", "Whether Redis may evict keys")
        self._database_up = shared(
            "livemines_database_up", "Whether the database answers", multiprocess_mode="livemin"
        )
        self._database_lag = shared(
            "livemines_database_lag_seconds", "The longest that a write has waited for the database"
        )
        self._last_backup = shared(
            "livemines_last_backup_timestamp_seconds", "When the last backup was made", ["kind"]
        )
        self.backups: DailyBackups | None = None
        self.players: Callable[[], int] = lambda: 0
        self.jobs: JobRunner | None = None
        self._moves_counted = 0
        self.source: Callable[[], tuple[int, int]] = lambda: (0, 0)

    async def sample_forever(self) -> None:
        while True:
            due = perf_counter() + _SAMPLE_SECONDS
            await asyncio.sleep(_SAMPLE_SECONDS)
            self._lag.observe(max(0.0, perf_counter() - due))
            self._sample()

    async def sample_redis_forever(self, redis: Redis) -> None:
        while True:
            for primary, report in (await redis.servers.inspect()).items():
                self._redis_used.labels(primary).set(report.used_bytes)
                self._redis_most.labels(primary).set(report.most_bytes)
                self._redis_evicts.labels(primary).set(report.evicts)
            await asyncio.sleep(_STORE_SAMPLE_SECONDS)

    async def sample_database_forever(self, database: Database) -> None:
        while True:
            self._database_up.set(await database.answers())
            if self.backups:
                self._last_backup.labels("daily").set(self.backups.latest_at())
            await asyncio.sleep(_STORE_SAMPLE_SECONDS)

    def render(self) -> bytes:
        self._sample()
        if SHARED_DIRECTORY not in os.environ:
            return generate_latest(self._registry)
        every_worker = CollectorRegistry()
        MultiProcessCollector(every_worker)  # type: ignore[no-untyped-call]
        return generate_latest(every_worker)

    def _sample(self) -> None:
        """Moves are counted in a plain integer, since a Counter takes a lock each time."""
        moves, games = self.source()
        self._moves.inc(moves - self._moves_counted)
        self._moves_counted = moves
        self._games.set(games)
        self._players.set(self.players())
        while endings:
            labels, count = endings.popitem()
            self._ended.labels(*labels).inc(count)
        _drain(task_failures, self._task_failures)
        if self.jobs:
            _drain(self.jobs.failures, self._job_failures)
            self._set_aside.set(self.jobs.set_aside())
            self._database_lag.set(self.jobs.database_lag_ms() / 1000)
            for kind, overdue in self.jobs.backlog().items():
                self._backlog.labels(kind).set(overdue)


def _drain(counts: dict[str, int], counter: Counter) -> None:
    while counts:
        label, count = counts.popitem()
        counter.labels(label).inc(count)
