"""The daily boards and challenges that releases kept as documents, moved to their tables."""

import json
from collections import defaultdict
from functools import partial
from typing import Any

from sqlalchemy import select

from _livemines_core.refusal import if_found

from .._archive.database import Database
from .._archive.schema.games import documents
from .._games.attempt_table import Attempt
from .._games.challenge_boards import challenge_board
from .._games.given_boards import GivenBoards, daily_board
from .._games.logs import GameLogs
from .._games.reader import read_log
from .._redis.client import Redis
from .._redis.keys import parts_of

_KINDS = ("daily", "challenge")
_AT_ONCE = 100


async def move_given_boards(redis: Redis, database: Database, logs: GameLogs) -> None:
    """Safe to repeat. Redis goes first, since its copy of a document is the newer."""
    # A challenge named only its latest friends. The earlier ones are known by their own lists.
    friends: defaultdict[str, set[str]] = defaultdict(set)
    async for keys in redis.scan():
        for key in keys:
            kind, player = parts_of(key)
            if kind == "challenges":
                for challenge in await redis.caller.get("ZRANGE", key, 0, -1):
                    friends[challenge.decode()].add(player)
    move = partial(_move, GivenBoards(database), logs, friends)
    async for keys in redis.scan():
        for key in keys:
            kind, name = parts_of(key)
            if kind in _KINDS and (body := await redis.caller.get("GET", key)):
                await move(kind, name, json.loads(body))
            if kind in (*_KINDS, "challenges"):
                await redis.caller.run(("DEL", key), even_when_full=True)
    some = select(documents).where(documents.c.kind.in_(_KINDS)).limit(_AT_ONCE)
    while rows := await database.read(some):
        for row in rows:
            await move(row.kind, row.id, json.loads(row.body))
            moved = (documents.c.kind == row.kind) & (documents.c.id == row.id)
            await database.delete(documents, moved)


async def _move(
    boards: GivenBoards,
    logs: GameLogs,
    friends: dict[str, set[str]],
    kind: str,
    name: str,
    body: Any,
) -> None:
    if kind == "daily":
        day, level = name.split(":")
        await boards.add(daily_board(day, level, body["bitmap"], body["start"]))  # type: ignore[arg-type]
    elif won := await if_found(read_log(logs, body["game"])):
        board, makers = await challenge_board(won, body["pace"], won.game.at, "practice")
        attempts = [makers]
        for friend in {*body["friends"], *friends.get(name, ())}:
            if log := await if_found(read_log(logs, game := board.game_of(friend))):
                begun_at = log.game.facts.header.created_at
                attempts.append(Attempt(board.id, friend, friend, game, begun_at).showing(log.game))
        await boards.add(board, *(attempt.put() for attempt in attempts))
