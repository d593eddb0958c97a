"""What one player's export of 20,000 expert games costs the node, and the others who play on it.

The games are copies of twenty under random ids, in the database, with no pointer. The others are
200 players at 4 moves a second. The baseline is their p99 just before.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from time import perf_counter

from _livemines_core.calendar import DAY_MS

from ..figure import Figure, Spoiled, at_most, duration, percentile
from ..lab import Archive, Lab, until
from ..load import drive, players, stagger
from ..logs import human_win, plant
from ..wire import Wire

_GAMES = 20_000
_MODELS = 20
_PLAYERS = 200
_PER_SECOND = 4
_SECONDS = 10


async def beside_moves(lab: Lab) -> AsyncIterator[Figure]:
    database = await lab.redis()
    node = await lab.node(database)
    wire = await lab.guest(node)
    wins = [(wire.player, human_win("expert", seed)) for seed in range(_MODELS)]
    plant(database, wins, ago_ms=10 * DAY_MS)
    await until(lambda: not any(map(database.client.keys, ("*:game:*", "*:outbox:*"))))
    await asyncio.to_thread(_multiply, database.archive)
    playing = await players(lab, node, database, _PLAYERS, "intermediate")
    await stagger(playing, 120)

    cpu = node.cpu()
    alone = percentile(await drive(playing, _SECONDS, _PER_SECOND), 99)
    share, cpu, began = (node.cpu() - cpu) / _SECONDS, node.cpu(), perf_counter()
    beside = percentile(await drive(playing, _export(wire), _PER_SECOND), 99)
    took = perf_counter() - began
    what = f"A move's p99 beside the export of {_GAMES:,} games"
    yield at_most(1.5, what, duration(beside), f"without: {duration(alone)}", beside / alone)
    cpu = node.cpu() - cpu - share * took
    yield Figure("↳ the export", f"{duration(took)}, with {duration(cpu)} of the node's CPU")


async def _export(wire: Wire) -> None:
    """The pages are not parsed, since that would delay the players of this process."""
    games, request = 0, b'{"type":"export"}'
    while True:
        wire.send(request)
        games += (page := await wire.receive()).count(b'"mbf":')
        if (at := page.rfind(b'"next":"')) < 0:
            break
        request = b'{"type":"export","after":"%s"}' % page[at + 8 : page.index(b'"', at + 8)]
    if games != _GAMES:
        raise Spoiled(f"The export holds {games:,} games.")


def _multiply(archive: Archive) -> None:
    with closing(sqlite3.connect(archive.path)) as connection, connection:
        run = connection.execute
        run("UPDATE results SET bot = 0")  # A bot's older games would be pruned.
        run(
            "CREATE TEMP TABLE copies AS WITH RECURSIVE numbers(n) AS "
            "(SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?) "
            "SELECT id AS model, lower(hex(randomblob(7))) AS copy FROM numbers, games",
            (_GAMES // _MODELS,),
        )
        for table, key in ("games", "id"), ("results", "game"):
            names = [name for _, name, *_ in run(f"PRAGMA table_info({table})")]
            columns = ", ".join("copy" if name == key else name for name in names)
            run(f"INSERT INTO {table} SELECT {columns} FROM copies JOIN {table} ON {key} = model")
