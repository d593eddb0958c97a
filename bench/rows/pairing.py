"""Pairing a thousand seekers, and ten thousand.

The seekers wait in a real Redis, each with a listener on its channel. What is timed is the
matchmaker's job: reading the queue, asking who is connected, choosing the pairs and storing each.
Making each pair's race is left to the seekers' nodes, and is not timed. The goal is about ten
times: twelve, since the queue is sorted.
"""

import asyncio
from collections.abc import AsyncIterator
from random import Random
from statistics import median
from time import perf_counter

from _livemines_core.pairing import Seeker
from livemines._matches.matchmaker import Matchmaker
from livemines._matches.queue import Pool, SeekerQueue, entry_of, seeker_channel
from livemines._web.stores import Stores

from ..figure import Figure, Spoiled, at_most, duration
from ..lab import Database, Lab, until

_FEW, _MANY = 1000, 10_000
_RUNS = 7
_WAITED_MS = 3000
_POOL = Pool("people", "intermediate")


async def tenfold(lab: Lab) -> AsyncIterator[Figure]:
    database = await lab.redis()
    database.client.config_set("appendonly", "no")  # Or its rewriting would fall in the timing.
    store = await lab.store(database)
    players = [f"p{number:012}" for number in range(_MANY)]
    for player in players:
        store.pubsub.listen(seeker_channel(player), lambda message: None)
    await until(lambda: len(store.pubsub.confirmed) >= _MANY)

    times: dict[int, list[float]] = {_FEW: [], _MANY: []}
    for _ in range(_RUNS):
        for count, taken in times.items():
            taken.append(await _pair(database, store, players[:count]))
    few, many = map(median, times.values())
    baseline = f"{_FEW:,}: {duration(few)}"
    yield at_most(12, f"Pairing {_MANY:,} seekers", duration(many), baseline, many / few)


async def _pair(database: Database, store: Stores, players: list[str]) -> float:
    random, since = Random(len(players)), store.clock.now() - _WAITED_MS
    seekers = (Seeker(round(random.gauss(1500, 250)), since, player) for player in players)
    if pairs := database.client.keys("*:match-of:*"):
        database.client.delete(*pairs)
    database.client.hset(_POOL.key, mapping={it.player: entry_of(it) for it in seekers})
    await asyncio.sleep(0.2)  # For the last run's messages to drain.
    began = perf_counter()
    await Matchmaker(SeekerQueue(store.caller), store.clock).pair_pool(_POOL.name)
    taken = perf_counter() - began
    if database.client.hlen(_POOL.key):
        raise Spoiled("Some seekers were not paired.")
    return taken
