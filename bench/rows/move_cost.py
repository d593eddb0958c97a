"""CPU per validated, stored and answered move, with 200 players moving flat out.

They ping and send the pointer by the clock, so those weigh less than at a person's pace. The
`paced` row has their full weight.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from random import Random
from statistics import fmean
from time import process_time

from _livemines_core.deal import deal
from _livemines_core.layout import Layout
from _livemines_core.levels import Size

from ..figure import Figure, Spoiled, at_most, duration
from ..lab import Database, Lab, Server
from ..load import FIRST_CLICK, MOVE, Client, drive, echoers, finish, players, stagger, sweep
from ..wire import Wire

_PLAYERS = 200
_PAIRS = 24  # Short and many, since a shared machine changes speed from one second to the next.
_SECONDS = 0.25
_LARGE = Size(100, 100, 2000)
_LARGE_GAMES, _LARGE_TURNS, _MOVES_PER_TURN = 40, 10, 50


async def on_single_redis(lab: Lab) -> AsyncIterator[Figure]:
    node, *others = await _measure(lab, await lab.redis(), "single Redis")
    yield at_most(2.5, node.what, node.measured, node.baseline, node.ratio or 0)
    for figure in others:
        yield figure


async def on_the_largest_board(lab: Lab) -> AsyncIterator[Figure]:
    """The same moves on 100×100 with 2,000 mines, for players who ask for look-ahead or do not."""
    database = await lab.redis()
    node, groups = await lab.node(database), []
    for asks in True, False:
        groups.append(group := [await _on_large(lab, node, it, asks) for it in range(_LARGE_GAMES)])
        await stagger(group, 1)
    turns = [[await _cost_of_turn(group, node) for group in groups] for _ in range(_LARGE_TURNS)]
    asking, others = map(fmean, zip(*turns, strict=True))
    what = "Node CPU per move on 100×100, with look-ahead"
    yield Figure(what, duration(asking), f"without: {duration(others)}", asking / others)


async def on_cluster(lab: Lab) -> AsyncIterator[Figure]:
    for figure in (await _measure(lab, await lab.cluster(), "Cluster"))[:2]:
        yield figure


async def _measure(lab: Lab, database: Database, kind: str) -> list[Figure]:
    node, bare = await lab.node(database), await lab.bare()
    playing = await players(lab, node, database, _PLAYERS)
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


class _Sweeper(Client):
    def __init__(self, wire: Wire, game: str, layout: Layout) -> None:
        super().__init__(wire)
        moves = enumerate([(b"reveal", *FIRST_CLICK), *sweep(layout)], 1)
        self._frames = (MOVE % (game.encode(), n, *move) for n, move in moves)

    def _next(self) -> bytes:
        return next(self._frames)

    def _hear(self, frame: bytes) -> None:
        if frame.startswith(b'{"type":"update"'):
            self._answered()
        else:
            self.fault, self.resting = frame, True


async def _on_large(lab: Lab, node: Server, seed: int, asks: bool) -> _Sweeper:
    wire, layout = await lab.connect(node), deal(_LARGE, *FIRST_CLICK, Random(seed))
    await wire.hello(look_ahead=asks)
    return _Sweeper(wire, await wire.new_game("custom", layout=layout.rows()), layout)


async def _cost_of_turn(clients: Sequence[Client], node: Server) -> float:
    before = node.cpu()
    for client in clients:
        client.start(_MOVES_PER_TURN)
    count = len(await finish(clients))
    return (node.cpu() - before) / count
