"""Every public ended game, a line of JSON each."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing

from _livemines_core.game import begin
from _livemines_core.visibility import is_listed, is_secret

from .._games.logs import GameLogs, read_header
from .._games.reader import Log, fold_records
from .._players.store import PlayerStore
from .._rankings.store import RankingStore
from .._redis.client import Redis
from .._redis.keys import parts_of
from .games import ended_game


async def dump(
    redis: Redis, logs: GameLogs, players: PlayerStore, rankings: RankingStore
) -> AsyncIterator[bytes]:
    async for identifier, records in _every_log(redis, logs):
        header = read_header(identifier, records)
        if header.rules.imported:
            continue
        game = await fold_records(begin(header), records[1:])
        hidden = not is_listed(game) or is_secret(game, redis.clock.now())
        if game.ended and game.facts.layout and not hidden:
            ended = await ended_game(Log(game, records), players, rankings)
            yield ended.model_dump_json(exclude_none=True).encode() + b"\n"


async def _every_log(redis: Redis, logs: GameLogs) -> AsyncIterator[tuple[str, list[bytes]]]:
    """Each once. Games only move from Redis to the archive, so in this order none slips between."""
    # A scan repeats keys, and a recent game is in both places. With no name, SQLite keeps this set
    # in a temporary file, so memory does not grow with it.
    with closing(sqlite3.connect("")) as seen:
        seen.execute("CREATE TABLE seen (id TEXT PRIMARY KEY) WITHOUT ROWID")
        async for keys in redis.scan():
            for key in keys:
                kind, game = parts_of(key)
                if (
                    kind == "game"
                    and (records := await logs.read_recent(game))
                    and seen.execute("INSERT OR IGNORE INTO seen VALUES (?)", [game]).rowcount
                ):
                    yield game, records
        async for game, records in logs.table.all():
            if not seen.execute("SELECT 1 FROM seen WHERE id = ?", [game]).fetchone():
                yield game, records
