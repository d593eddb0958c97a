"""How long after its player a spectator on another node sees a move, on Cluster."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median
from time import perf_counter

from ..figure import Figure, percentile, under
from ..lab import Lab
from ..wire import Wire, timed

_GAMES = 12  # Enough to fall on every shard.
_MOVES = 25


async def spectator_lag(lab: Lab) -> AsyncIterator[Figure]:
    database = await lab.cluster()
    player, spectator = [await lab.guest(await lab.node(database)) for _ in range(2)]
    replies, lags = [], []
    for _ in range(_GAMES):
        game = await player.new_game("expert")
        await spectator.ask("watch", "game", game=game)
        for n in range(1, _MOVES + 1):
            # From the sending of the move, since the spectator may well hear first.
            seen = asyncio.create_task(_when_seen(spectator, n))
            began = perf_counter()
            replies.append(await timed(player.move(game, n, "flag", n, 0)))
            lags.append(await seen - began)
            await asyncio.sleep(0.005)
    reply = median(replies)
    what = "From a move to a spectator on another node, Cluster: median"
    yield under(0.05, what, median(lags), "the player's reply", reply)
    yield under(0.05, "↳ p99", percentile(lags, 99), "the player's reply", reply)


async def _when_seen(spectator: Wire, version: int) -> float:
    while (await spectator.expect("update"))["version"] < version:
        pass
    return perf_counter()
