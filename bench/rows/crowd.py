"""One player before 5,000 spectators on the same node."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median
from time import monotonic

from _livemines_core.protocol.games import Update

from ..figure import Figure, at_most, duration, percentile, under
from ..lab import Lab
from ..load import finish, players
from ..spectators import gather_crowd

_SPECTATORS = 5000
_MOVES = 150  # Fewer than any expert game takes, so the crowd has one game to follow.
_BROADCASTS = 7
_MOST_KIB = 24


async def spectators(lab: Lab) -> AsyncIterator[Figure]:
    broadcast, bare_kib = await bare_crowd(lab)
    database = await lab.redis()
    node = await lab.node(database)
    [player] = await players(lab, node, database, 1)
    before = node.memory()
    crowd = await gather_crowd(lab, node, player.game, _SPECTATORS)

    # Faster than a fan-out, so that every move but the first is made during one.
    player.start(_MOVES, interval=broadcast / 3)
    while len(player.times) < _MOVES and not player.resting:  # noqa: ASYNC110
        await asyncio.sleep(0.001)
    last_move_at = monotonic()
    reply = percentile(await finish([player]), 90)
    await asyncio.sleep(1)
    version, current_at = await crowd.standing()
    kib = (node.memory() - before) / _SPECTATORS / 1024

    what = f"The player's p90 reply, {_SPECTATORS:,} spectators"
    against = f"`broadcast()` {duration(broadcast)}"
    yield at_most(0.1, what, duration(reply), against, reply / broadcast)
    behind = current_at - last_move_at if version == player.n else float("inf")
    yield under(1, "↳ until every spectator is current", behind, "`broadcast()`", broadcast)
    yield Figure(
        "Memory per spectator",
        f"{kib:.1f} KiB",
        f"bare connection {bare_kib:.1f} KiB",
        kib / bare_kib,
        f"≤ {_MOST_KIB} KiB",
        kib <= _MOST_KIB,
    )


async def bare_crowd(lab: Lab) -> tuple[float, float]:
    """The seconds that one `broadcast()` takes, and the KiB of each connection."""
    bare = await lab.bare()
    wire = await lab.connect(bare, "/broadcast")
    before = bare.memory()
    crowd = await gather_crowd(lab, bare, "", _SPECTATORS)
    update = Update(
        game="abcdefghijklm",
        since=0,
        version=1,
        player="abcdefghijklm",
        n=1,
        status="playing",
        cells=[(10, 10, "1")],
        mines_left=99,
        time_ms=1000,
        last=(10, 10),
    )
    times = []
    for _ in range(_BROADCASTS):
        wire.send(update.encode())
        times.append(float(await wire.receive()))
        await asyncio.sleep(0.1)
    kib = (bare.memory() - before) / _SPECTATORS / 1024
    bare.process.kill()
    crowd.process.kill()
    return median(times), kib
