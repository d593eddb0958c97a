"""The steps of the move. They leave Redis's records as they are, so a move can start over."""

import logging
from functools import partial

from sqlalchemy import Connection

from .._archive.database import Database
from .._games.log_table import LogTable
from .._games.logs import GameLogs
from .._jobs.queue import JobQueue
from .._players.player_table import remove
from .._races.store import ADVANCE
from .._redis.client import Redis
from .._replays.pointer_store import PACK
from .given_boards import move_given_boards
from .players import copy_players
from .results import copy_results
from .site import copy_site
from .source import Source
from .totals import count_totals

log = logging.getLogger(__name__)

RELEASED_KINDS = frozenset(
    {
        *("player", "name", "former-names", "deleting", "last-address", "closed-address"),
        *("history", "history-order", "history-unlisted", "totals", "streaks", "given-up"),
        *("open-games", "ranking", "barred", "removed"),
        *(
            "ratings",
            "rating-changes",
            "rating-refunds",
            "rating-ranking",
            "rated-pair",
            "rated-match",
        ),
        *("reports", "cleared-results", "audit", "blocklist", "race-schedules"),
        *("imports", "import-bytes", "import-address"),
    }
)
"""The keys that go once the database has their contents."""
_RELEASED_JOBS = (
    "lift_ban",
    "after_unban",
    "archive-history",
    "archive-erase",
    "close-period",
    "upgrade",
    "upgrade-progress",
)


async def upgrade(redis: Redis, database: Database, address_key: bytes) -> None:
    source = Source(redis, database, address_key)
    for step in (copy_players, copy_site, copy_results, count_totals, _queue_jobs):
        await step(source)
    logs = GameLogs(redis.caller, redis.pubsub, redis.retention, LogTable(database))
    await move_given_boards(redis, database, logs)
    if source.count:
        log.info("Upgrade: done")


def drop_released_tables(connection: Connection) -> None:
    for name in ("history", "winners"):
        connection.exec_driver_sql(f"DROP TABLE IF EXISTS {name}")


async def _queue_jobs(source: Source) -> None:
    """The first release had no queue, and without an archive a pointer's path stayed in Redis."""
    caller = source.redis.caller
    queue = JobQueue(caller, source.redis.clock)
    async for keys in source.keys("race", "pointer", "jobs"):
        for key, kind, name in keys:
            if kind != "jobs":
                await queue.add(ADVANCE if kind == "race" else PACK, name.partition(":")[0])
            elif name == "archive-erase":  # These players are gone, but not yet their games.
                for player in await source.texts("ZRANGE", key, 0, -1):
                    await source.write(partial(remove, player=player.removeprefix("!")))
            if kind == "jobs" and name in _RELEASED_JOBS:
                await caller.run(("DEL", key))
