"""Bringing an older Redis's games in line with the database, so that none ends twice."""

import asyncio
from typing import NamedTuple

from sqlalchemy import Connection, select

from _livemines_core.calendar import DAY_MS
from _livemines_core.events import Event, Header, Kind, unpack_event

from .._archive.database import Database
from .._archive.rows import deleted_among
from .._archive.schema.games import games, imports
from .._archive.schema.results import results
from .._games.log_packing import unpack_log
from .._games.logs import ARCHIVING, ENDING, log_keys, storing_log
from .._jobs.queue import enqueue
from .._redis.caller import Command
from .._redis.client import Redis

_SEALED_MS = 30 * DAY_MS


class _Found(NamedTuple):
    header: Header
    last_at: int
    has_ended: bool


class _Stored(NamedTuple):
    logs: dict[str, bytes]  # Only those that differ from Redis's.
    endings: dict[str, int]
    imports: set[str]
    deleted: set[str]


async def mend_games(redis: Redis, database: Database, ids: list[str], *, has_gap: bool) -> None:
    seen = await asyncio.gather(*(_look_at(redis, game) for game in ids))
    if not (found := {it.header.id: it for it in seen if it}):
        return
    stored = await database.reading(lambda it: _read(it, found))
    now, run = redis.clock.now(), redis.caller.run
    mended = (_mend(it, stored, now, has_gap=has_gap) for it in found.values())
    await asyncio.gather(*(run(*commands, even_when_full=True) for commands in mended if commands))


async def reopen_sealed_games(redis: Redis, database: Database) -> None:
    """A racer's ended game is unsealed when it reports to its race, which may have been lost."""
    now, run = redis.clock.now(), redis.caller.run
    sealed = select(games.c.id, games.c.log).join(results, results.c.game == games.c.id)
    sealed = sealed.where(results.c.mode == "race", results.c.bbbv.is_(None))
    for game, packed in await database.read(sealed.where(results.c.ended_at > now - _SEALED_MS)):
        if not await redis.caller.get("EXISTS", log_keys(game).log):
            commands = *storing_log(game, unpack_log(packed)), *enqueue(ENDING, game, now)
            await run(*commands, even_when_full=True)


async def _look_at(redis: Redis, game: str) -> _Found | None:
    key = log_keys(game).log
    first, last, lifetime = await redis.caller.run(
        ("LINDEX", key, 0), ("LINDEX", key, -1), ("PTTL", key)
    )
    try:
        header = Header.model_validate_json(first or b"")
    except ValueError:  # It has expired, or is damaged.
        return None
    return _Found(
        header, header.created_at if first == last else unpack_event(last).at, lifetime < 0
    )


def _read(connection: Connection, found: dict[str, _Found]) -> _Stored:
    ages = connection.execute(select(games.c.id, games.c.kept_since).where(games.c.id.in_(found)))
    differing = [
        game for game, at in ages if not found[game].has_ended or found[game].last_at != at
    ]
    logs = select(games.c.id, games.c.log).where(games.c.id.in_(differing))
    ended = select(results.c.game, results.c.ended_at).where(results.c.status != "given_up")
    return _Stored(
        {row.id: row.log for row in connection.execute(logs)},
        {
            row.game: row.ended_at
            for row in connection.execute(ended.where(results.c.game.in_(found)))
        },
        set(connection.scalars(select(imports.c.game).where(imports.c.game.in_(found)))),
        deleted_among(connection, {it.header.owner for it in found.values()}),
    )


def _mend(found: _Found, stored: _Stored, now: int, *, has_gap: bool) -> list[Command]:
    header, last_at, has_ended = found
    game, key = header.id, log_keys(header.id).log
    if header.owner in stored.deleted and not header.rules.shared:
        return [("DEL", key)]
    if header.rules.imported:
        return [*enqueue(ARCHIVING, game, now)] if game in stored.imports else [("DEL", key)]
    # A racer's log grows after its ending, and may then be newer here than in the database.
    if game in stored.logs and not (has_ended and header.rules.sealed):
        return [*storing_log(game, unpack_log(stored.logs[game])), *enqueue(ENDING, game, now)]
    if game not in stored.endings:
        if has_ended:
            return [*enqueue(ENDING, game, now)]
        return [("RPUSHX", key, Event(Kind.GAP, last_at).pack())] if has_gap else []
    ended_alike = has_ended and (header.rules.sealed or stored.endings[game] == last_at)
    if not ended_alike:
        return [("DEL", key)]  # Only its result reached the database.
    return [*enqueue(ARCHIVING, game, now)]
