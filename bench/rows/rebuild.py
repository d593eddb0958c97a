"""`livemines admin rebuild` into an empty Redis, for a million games and for a tenth of that.

Each player has ten solo games from the last year, over the three levels. Half of them are ranked
wins, and half of those have no flag. The time and the memory are the whole command's.
"""

import asyncio
import sqlite3
import sys
from collections.abc import AsyncIterator
from contextlib import closing, suppress
from time import perf_counter, time

import psutil

from _livemines_core.calendar import DAY_MS
from _livemines_core.totals import Counted, Totals
from livemines._rankings.ranking import Ranking
from livemines._rankings.result_table import TOTALS

from ..figure import Figure, Spoiled, at_most, duration
from ..lab import Archive, Lab, unpin

_FEW, _MANY = 10_000, 100_000
_GAMES_EACH = 10
_MOST_SECONDS = 120


async def tenfold(lab: Lab) -> AsyncIterator[Figure]:
    few, few_mib = await _rebuild(lab, _FEW)
    many, many_mib = await _rebuild(lab, _MANY)
    what = f"Rebuilding Redis for {_MANY:,} players and {_MANY * _GAMES_EACH:,} games"
    yield Figure(what, duration(many), goal=f"< {_MOST_SECONDS} s", met=many < _MOST_SECONDS)
    yield at_most(12, "↳ against a tenth of them", duration(many), duration(few), many / few)
    yield at_most(
        1.2, "↳ peak memory", f"{many_mib:.0f} MiB", f"{few_mib:.0f} MiB", many_mib / few_mib
    )


async def _rebuild(lab: Lab, players: int) -> tuple[float, float]:
    """Gives the seconds and the MiB."""
    database = await lab.redis()
    (await lab.node(database)).process.kill()
    await asyncio.to_thread(_fill, database.archive, players)
    database.client.flushall()
    flags = "--redis-url", database.url, *database.archive.flags
    began, most = perf_counter(), 0
    command = await lab.spawn(sys.executable, "-m", "livemines", "admin", "rebuild", *flags)
    unpin(command.pid)
    while command.returncode is None:
        with suppress(psutil.Error):
            most = max(most, psutil.Process(command.pid).memory_info().rss)
        await asyncio.sleep(0.05)
    if database.client.zcard(Ranking("time", "beginner", "classic", bots=False).key) != players:
        raise Spoiled("The ranking does not hold every player.")
    return perf_counter() - began, most / 2**20


def _fill(archive: Archive, players: int) -> None:
    totals, now = Totals(), int(time() * 1000)
    totals.add(Counted(now - DAY_MS, "a" * 13, "won", True, True, now - DAY_MS, 50_000))
    numbers = (
        "WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)"
    )
    level = "CASE n % 3 WHEN 0 THEN 'beginner' WHEN 1 THEN 'intermediate' ELSE 'expert' END"
    ended_at = f"{now} - abs(random()) % {365 * DAY_MS}"
    with closing(sqlite3.connect(archive.path)) as connection, connection:
        run = connection.execute
        run("PRAGMA cache_size = -1000000")
        run(
            f"{numbers} INSERT INTO players SELECT printf('p%012d', n), 1, n, n, n, 0, 0, NULL, "
            "NULL, 0, 0, NULL FROM numbers",
            (players - 1,),
        )
        run(
            f"{numbers} INSERT INTO results SELECT id, lower(hex(randomblob(7))), 0, {level}, "
            "'classic', 'solo', iif(n % 2, 'lost', 'won'), 1, n % 2 = 0, n % 2 = 0, n % 4 = 0, 0, "
            f"{ended_at}, 9000 + abs(random()) % 90000, NULL, 1, 100, abs(random()) % 3000 / 1e3, "
            "abs(random()) % 1000 / 1e3, NULL FROM players CROSS JOIN numbers",
            (_GAMES_EACH - 1,),
        )
        run(
            f"{numbers} INSERT INTO totals SELECT id, {level}, 'classic', ?, NULL "
            "FROM players CROSS JOIN numbers",
            (2, TOTALS.dump_json(totals).decode()),
        )
