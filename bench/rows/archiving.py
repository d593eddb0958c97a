"""How fast one node archives expert games to SQLite, and how much room each takes there.

The endings are recorded first, while another connection holds the database's lock. The time runs
from the release of the lock until every game is committed. Size is the growth of the whole file:
logs, results and indexes.
"""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from statistics import fmean
from time import perf_counter

from ..figure import Figure
from ..lab import Archive, Lab, until
from ..logs import human_win, plant

_PLAYERS = 100
_GAMES = 4000
_LEAST_PER_SECOND = 500
_MOST_KB = 2


async def pace_and_size(lab: Lab) -> AsyncIterator[Figure]:
    archive = (database := await lab.redis()).archive
    node = await lab.node(database)
    players = [(await lab.guest(node)).player for _ in range(_PLAYERS)]
    wins = [
        win for seed in range(400) if 290 <= len((win := human_win("expert", seed)).events) <= 320
    ]
    empty = _size(archive)
    with closing(sqlite3.connect(archive.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        plant(database, ((players[n % _PLAYERS], wins[n % len(wins)]) for n in range(_GAMES)))
        await until(lambda: not database.client.keys("*:jobs:ending"))
    began = perf_counter()
    await until(
        lambda: all(
            archive.ask(f"SELECT count(*) FROM {it}") == _GAMES for it in ("games", "results")
        )
    )
    pace = _GAMES / (perf_counter() - began)
    yield Figure(
        "Expert games archived to SQLite by one node",
        f"{pace:,.0f} a second",
        goal=f"≥ {_LEAST_PER_SECOND}",
        met=pace >= _LEAST_PER_SECOND,
    )
    kb, moves = (_size(archive) - empty) / _GAMES / 1000, fmean(len(win.events) for win in wins)
    what = f"Archive per expert game of {moves:.0f} moves, SQLite"
    yield Figure(what, f"{kb:.2f} KB", goal=f"≤ {_MOST_KB} KB", met=kb <= _MOST_KB)


def _size(archive: Archive) -> int:
    return archive.ask("PRAGMA page_count") * archive.ask("PRAGMA page_size")
