"""Reading from an SQLite archive of 10,000 games, and from one of 1,000,000.

The reader has 200 archived expert games, spread evenly through the file. The rest are copies of a
beginner game under random ids, 200 to a player.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import closing
from statistics import median
from typing import NamedTuple

from _livemines_core.calendar import DAY_MS

from ..figure import Figure, Spoiled, at_most, duration
from ..lab import Archive, Lab, until
from ..logs import human_win, plant
from ..wire import Wire, timed

_FEW, _MANY = 10_000, 1_000_000
_OWN = 200
_PAGE = 50


class _Reader(NamedTuple):
    wire: Wire
    games: list[str]


async def _replay(reader: _Reader, turn: int) -> None:
    await reader.wire.ask("replay", "replay", game=reader.games[turn])


async def _history_page(reader: _Reader, turn: int) -> None:
    wire, offset = reader.wire, turn % (_OWN - _PAGE)
    page = await wire.ask("profile", "profile", player=wire.player, offset=offset, limit=_PAGE)
    if len(page["history"]) != _PAGE:
        raise Spoiled("The history is not the one that was stored.")


async def _filtered_page(reader: _Reader, turn: int) -> None:
    wire, only = reader.wire, {"level": "expert", "mode": "solo", "status": "won"}
    page = await wire.ask("history", "history", player=wire.player, limit=_PAGE, **only)
    if page["total"] != _OWN:
        raise Spoiled("The filter did not find the games that were stored.")


async def _career(reader: _Reader, turn: int) -> None:
    career = await reader.wire.ask("career", "career", player=reader.wire.player, level="expert")
    if sum(week["wins"] for week in career["weeks"]) != _OWN:
        raise Spoiled("The career is not the one that was stored.")


_READS: dict[str, Callable[[_Reader, int], Awaitable[None]]] = {
    "An archived replay": _replay,
    f"A profile with {_PAGE} games": _history_page,
    "A filtered history page": _filtered_page,
    f"A career of {_OWN} wins": _career,
}


async def among_a_million(lab: Lab) -> AsyncIterator[Figure]:
    readers = [await _reader_among(lab, count) for count in (_FEW, _MANY)]
    for name, read in _READS.items():
        times = [[await timed(read(it, turn)) for it in readers] for turn in range(_OWN)]
        few, many = map(median, zip(*times, strict=True))
        what = f"{name}, {_MANY:,} games in the archive"
        yield at_most(2, what, duration(many), f"{_FEW:,}: {duration(few)}", many / few)


async def _reader_among(lab: Lab, count: int) -> _Reader:
    archive = (database := await lab.redis()).archive
    wire = await lab.guest(await lab.node(database))
    wins = [human_win("beginner", 0), *(human_win("expert", seed) for seed in range(_OWN))]
    model, *games = plant(database, ((wire.player, win) for win in wins), ago_ms=10 * DAY_MS)
    await until(
        lambda: (
            not database.client.keys("*:jobs:ending")
            + database.client.keys("*:outbox:*")
            + database.client.keys("*:game:*")
        )
    )
    # In a thread, so that the sockets go on answering pings.
    await asyncio.to_thread(_fill, archive, model, games, count - len(wins))
    return _Reader(wire, games)


def _fill(archive: Archive, model: str, own: list[str], count: int) -> None:
    with closing(sqlite3.connect(archive.path)) as connection, connection:
        run = connection.execute
        run("PRAGMA cache_size = -1000000")
        run(
            "CREATE TEMP TABLE filler AS WITH RECURSIVE numbers(n) AS "
            "(SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?) "
            "SELECT n, lower(hex(randomblob(7))) AS id, printf('p%012d', n % ?) AS player "
            "FROM numbers",
            (count, count // _OWN),
        )
        run(
            "INSERT INTO games (rowid, id, owner, kept_since, log) "
            "SELECT 1000 + 2 * n, filler.id, player, kept_since - n, log FROM filler, games "
            "WHERE games.id = ?",
            (model,),
        )
        for place, game in enumerate(own):
            row = 1001 + 2 * (place * count // _OWN)
            run("UPDATE games SET rowid = ? WHERE id = ?", (row, game))
        differing = {"player": "filler.player", "game": "filler.id", "ended_at": "ended_at - n"}
        columns = [differing.get(name, name) for _, name, *_ in run("PRAGMA table_info(results)")]
        run(
            f"INSERT INTO results SELECT {', '.join(columns)} "
            "FROM filler, (SELECT * FROM results WHERE game = ? LIMIT 1) ORDER BY filler.player",
            (model,),
        )
