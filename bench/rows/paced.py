"""1,000 players on one node, and then 2,000, each at a fast person's pace.

Its CPU per move holds all that a player costs: pings, the pointer, dealing, ranking and the record.
"""

from collections.abc import AsyncIterator

from ..figure import Figure, duration, percentile, under
from ..lab import Lab
from ..load import drive, echoers, players, stagger

_PLAYERS = 2000
_PER_SECOND = 4
_SECONDS = 15


async def latency(lab: Lab) -> AsyncIterator[Figure]:
    bare = await lab.bare()
    echoing = await echoers(lab, bare, _PLAYERS)
    echo_cpu = bare.cpu()
    echoes = await drive(echoing, _SECONDS / 3, _PER_SECOND)
    echo_cpu = (bare.cpu() - echo_cpu) / len(echoes)
    bare.process.kill()

    database = await lab.redis()
    node = await lab.node(database)
    playing = await players(lab, node, database, _PLAYERS, "intermediate")
    await stagger(playing, 120)
    for some in playing[::2], playing:
        cpu, redis_cpu = node.cpu(), database.cpu()
        moves = await drive(some, _SECONDS, _PER_SECOND)
        cpu, redis_cpu = node.cpu() - cpu, database.cpu() - redis_cpu
        what = f"{len(some):,} players at {_PER_SECOND} moves a second: p99"
        yield under(0.025, what, percentile(moves, 99), "echo", percentile(echoes, 99))
        cost, baseline = cpu / len(moves), f"echo {duration(echo_cpu)}"
        yield Figure("↳ node CPU per move, all included", duration(cost), baseline, cost / echo_cpu)
        shares = f"node {cpu / _SECONDS:.0%}, Redis {redis_cpu / _SECONDS:.0%}"
        yield Figure("↳ share of a core", shares)
