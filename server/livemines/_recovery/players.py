"""Bringing what an older Redis holds about players in line with the database."""

import asyncio

from sqlalchemy import Connection, select

from .._archive.database import Database
from .._archive.rows import deleted_among
from .._archive.schema.players import deleting, players
from .._jobs.queue import JobQueue
from .._players.account import FOR_GOOD
from .._players.deletion import DELETE
from .._players.store import SYNC, PlayerStore, player_key
from .._redis.client import Redis

_OF_PLAYERS = "account", "games", "came-from"  # Between them, they name all who have any key.


async def mend_players(redis: Redis, database: Database, keys: dict[str, list[str]]) -> None:
    """`keys` has the ids that a scan found, by kind. Only a newcomer's account stays cached."""
    if not (ids := {player for kind in _OF_PLAYERS for player in keys.get(kind, ())}):
        return

    def read(connection: Connection) -> tuple[list[str], set[str]]:
        stored = connection.scalars(select(players.c.id).where(players.c.id.in_(ids)))
        return list(stored), deleted_among(connection, ids)

    stored, deleted = await database.reading(read)
    await asyncio.gather(*(redis.caller.run(("DEL", player_key(player))) for player in stored))
    queue = JobQueue(redis.caller, redis.clock)
    for player in deleted:
        await PlayerStore(redis, database, queue).forget(player)
        await queue.add(DELETE, player)


async def queue_unfinished_changes(database: Database, queue: JobQueue) -> None:
    """The jobs that the database's rows call for, and that Redis may have lost."""
    for (player,) in await database.read(select(deleting.c.player)):
        await queue.add(DELETE, player)
    timed = select(players.c.id, players.c.banned_until).where(players.c.banned_until < FOR_GOOD)
    for player, until in await database.read(timed):
        await queue.add(SYNC, player, until)
