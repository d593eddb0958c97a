"""2,000 players on one node, each at a fast person's pace."""

from collections.abc import AsyncIterator

from ..figure import Figure, Spoiled, duration, percentile, under
from ..lab import Lab
from ..load import drive, echoers, players, stagger

_PLAYERS = 2000
_PER_SECOND = 4
_SECONDS = 15


async def latency(lab: Lab) -> AsyncIterator[Figure]:
    bare = await lab.bare()
    echoes = await drive(await echoers(lab, bare, _PLAYERS), _SECONDS / 3, _PER_SECOND)
    bare.process.kill()

    database = await lab.redis()
    node = await lab.node(database)
    playing = await players(lab, node, database, _PLAYERS, "intermediate")
    await stagger(playing, 120)
    cpu, redis_cpu = node.cpu(), database.cpu()
    moves = await drive(playing, _SECONDS, _PER_SECOND)
    if len(moves) < 0.98 * _PLAYERS * _PER_SECOND * _SECONDS:
        raise Spoiled(f"Only {len(moves) / _SECONDS:.0f} moves a second were answered.")

    move, echo = percentile(moves, 50), percentile(echoes, 50)
    what = f"{_PLAYERS:,} players at {_PER_SECOND} moves a second: p50"
    yield Figure(what, duration(move), f"echo {duration(echo)}", move / echo)
    yield under(0.025, "↳ p99", percentile(moves, 99), "echo", percentile(echoes, 99))
    shares = (node.cpu() - cpu) / _SECONDS, (database.cpu() - redis_cpu) / _SECONDS
    yield Figure("↳ share of a core", "node {:.0%}, Redis {:.0%}".format(*shares))

    half = percentile(await drive(playing[::2], _SECONDS * 2 / 3, _PER_SECOND), 99)
    echo = percentile(echoes, 99)
    yield Figure(
        "↳ p99 with half of them moving", duration(half), f"echo {duration(echo)}", half / echo
    )
