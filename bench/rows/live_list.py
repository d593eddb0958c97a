"""The live list with 500 games going on other nodes, and with 50,000."""

import asyncio
from collections.abc import AsyncIterator
from random import Random
from statistics import median

from _livemines_core.deal import deal
from _livemines_core.events import Event, Kind
from _livemines_core.levels import LEVELS
from _livemines_core.protocol.base import Person
from livemines._games.headers import new_header
from livemines._games.logs import log_keys
from livemines._lobby.lobby import _CACHE_MS, _LONGEST

from ..figure import Figure, Spoiled, at_most, duration
from ..lab import Database, Lab
from ..wire import Wire, timed

_FEW, _MANY = 500, 50_000
_ASKS = 5
_FLAGS = 30


async def uncached(lab: Lab) -> AsyncIterator[Figure]:
    """Every answer is read afresh from Redis, and lists games that the node has never seen."""
    sites = []
    for count in (_FEW, _MANY):
        database = await lab.redis()
        store, wire = await lab.store(database), await lab.guest(await lab.node(database))
        games = _write_games(database, count, store.clock.now())
        for game in games:
            store.live_games.touch(game, store.clock.now())
        await store.live_games.latest(store.clock.now(), 1)
        sites.append((store, wire, games))

    times: list[list[float]] = [[] for _ in sites]
    for _ in range(_ASKS):
        await asyncio.sleep(_CACHE_MS / 1000)
        for (store, wire, games), taken in zip(sites, times, strict=True):
            latest = {games.pop(0) for _ in range(_LONGEST)}
            for game in latest:
                store.live_games.touch(game, store.clock.now())
            await asyncio.sleep(0.02)
            taken.append(await timed(_ask(wire, latest)))
    few, many = map(median, times)
    what = f"The live list, uncached, {_MANY:,} games going"
    yield at_most(2, what, duration(many), f"{_FEW}: {duration(few)}", many / few)


async def _ask(wire: Wire, latest: set[str]) -> None:
    if {game["game"] for game in (await wire.ask("live", "live"))["games"]} != latest:
        raise Spoiled("The live list is not the latest games.")


def _write_games(database: Database, count: int, now: int) -> list[str]:
    size, owner = LEVELS["expert"], Person(id="owner", name="", bot=False)
    first = Event(Kind.REVEAL, now, 0, 9, 9, deal(size, 9, 9, Random(0)).bitmap())
    records = [first.pack(), *(Event(Kind.FLAG, now, 0, x, 0).pack() for x in range(_FLAGS))]
    headers = [new_header(owner, now, level="expert", size=size) for _ in range(count)]
    database.client.config_set("appendonly", "no")  # Or its rewriting would fall in the timing.
    pipeline = database.client.pipeline(transaction=False)
    for header in headers:
        pipeline.rpush(log_keys(header.id).log, header.pack(), *records)
    pipeline.execute()
    return [header.id for header in headers]
