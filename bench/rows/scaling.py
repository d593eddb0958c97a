"""What ten times the connections cost, each with a game going."""

from collections.abc import AsyncIterator

from ..figure import Figure, at_most
from ..lab import Lab
from ..load import drive, players, stagger

_FEW, _MANY = 1000, 10_000
_PER_SECOND = 0.5
_SECONDS = 6


async def tenfold(lab: Lab) -> AsyncIterator[Figure]:
    few_cpu, few_mib = await _cost(lab, _FEW)
    cpu, mib = await _cost(lab, _MANY)
    what = f"{_MANY:,} players at a move every {1 / _PER_SECOND:g} s: CPU"
    yield at_most(10, what, f"{cpu:.1%} of a core", f"{_FEW:,}: {few_cpu:.1%}", cpu / few_cpu)
    what = "↳ memory above the idle node's"
    yield at_most(10, what, f"{mib:.0f} MiB", f"{_FEW:,}: {few_mib:.1f} MiB", mib / few_mib)


async def _cost(lab: Lab, count: int) -> tuple[float, float]:
    database = await lab.redis()
    node = await lab.node(database)
    idle = node.memory()
    playing = await players(lab, node, database, count)
    await stagger(playing, 2)
    before = node.cpu()
    moves = len(await drive(playing, _SECONDS, _PER_SECOND))
    cost = (node.cpu() - before) / moves * count * _PER_SECOND, (node.memory() - idle) / 2**20
    node.process.kill()
    return cost
