"""CPU per validated, stored and answered move, with 200 players moving flat out."""

from collections.abc import AsyncIterator, Callable, Sequence
from statistics import fmean
from time import process_time

from ..figure import Figure, Spoiled, at_most, duration
from ..lab import Database, Lab
from ..load import Client, drive, echoers, players, stagger

_PLAYERS = 200
_PAIRS = 24  # Short and many, since a shared machine changes speed from one second to the next.
_SECONDS = 0.25


async def on_single_redis(lab: Lab) -> AsyncIterator[Figure]:
    node, *others = await _measure(lab, await lab.redis(), "single Redis")
    yield at_most(2.5, node.what, node.measured, node.baseline, node.ratio or 0)
    for figure in others:
        yield figure


async def with_look_ahead(lab: Lab) -> AsyncIterator[Figure]:
    node, *_ = await _measure(lab, await lab.redis(), "with look-ahead", look_ahead=True)
    yield at_most(4, node.what, node.measured, node.baseline, node.ratio or 0)


async def on_cluster(lab: Lab) -> AsyncIterator[Figure]:
    for figure in (await _measure(lab, await lab.cluster(), "Cluster"))[:2]:
        yield figure


async def _measure(
    lab: Lab, database: Database, kind: str, *, look_ahead: bool = False
) -> list[Figure]:
    node, bare = await lab.node(database), await lab.bare()
    playing = await players(lab, node, database, _PLAYERS, look_ahead=look_ahead)
    echoing = await echoers(lab, bare, _PLAYERS)
    await stagger(playing, 300)
    await stagger(echoing, 300)
    wins = -sum(player.wins for player in playing)
    echoes, moves = [], []
    for _ in range(_PAIRS):
        echoes += await _costs(echoing, bare.cpu)
        moves.append(await _costs(playing, node.cpu, database.cpu, process_time))
    if not wins + sum(player.wins for player in playing):
        raise Spoiled("No game was played to its end.")
    names = f"Node CPU per move, {_PLAYERS} busy players, {kind}", "↳ Redis", "↳ load generator"
    echo = fmean(echoes)
    return [
        Figure(name, duration(cost), f"echo {duration(echo)}", cost / echo)
        for name, cost in zip(names, map(fmean, zip(*moves, strict=True)), strict=True)
    ]


async def _costs(clients: Sequence[Client], *meters: Callable[[], float]) -> list[float]:
    before = [meter() for meter in meters]
    count = len(await drive(clients, _SECONDS))
    return [(meter() - start) / count for meter, start in zip(meters, before, strict=True)]
