"""A player's moves beside 5,000 open Ranks pages, while wins go on in another ranking."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median

from ..figure import Figure, Spoiled, at_most, duration
from ..lab import Lab
from ..load import drive, players
from ..onlookers import gather_onlookers

_VIEWERS = 5000
_PLAYERS = 20
_PER_SECOND = 10
_SECONDS = 6


async def of_a_ranking(lab: Lab) -> AsyncIterator[Figure]:
    database = await lab.redis()
    node = await lab.node(database)
    playing = await players(lab, node, database, _PLAYERS, "beginner")
    alone = median(await drive(playing, _SECONDS, _PER_SECOND))
    await gather_onlookers(lab, node, ranks=_VIEWERS, level="expert")
    await asyncio.sleep(2)
    wins = sum(player.wins for player in playing)
    beside = median(await drive(playing, _SECONDS, _PER_SECOND))
    if wins == sum(player.wins for player in playing):
        raise Spoiled("Nobody won meanwhile.")
    what = f"A move's median beside {_VIEWERS:,} open Ranks pages"
    yield at_most(1.5, what, duration(beside), f"none: {duration(alone)}", beside / alone)
