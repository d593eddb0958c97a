"""A round of 200 racers at 4 moves a second, with 500 spectators, on two nodes that share a core.

Racers ask for compact standings, as their page does, and every move opens a cell, so the standings
change all the time. The spectators are first pages, with a projector on each node, and then all
programs that get every player. The bytes that a racer receives are compared with a race of ten.

A still race is one in which nobody moves. Its cost is the commands that Redis runs, those inside
scripts included, beside what the same node causes with the same players connected and no race.
"""

import asyncio
from collections.abc import AsyncIterator
from itertools import cycle
from typing import NamedTuple, cast

from _livemines_core.events import Header
from _livemines_core.game import begin
from _livemines_core.layout import Layout
from livemines._games.logs import log_keys

from ..figure import Figure, Spoiled, at_most, percentile, under
from ..lab import Database, Lab, Server
from ..load import MOVE, Client, drive, echoers
from ..race_crowd import gather_crowd
from ..wire import Wire, many

_SEATS, _FEW_SEATS = 200, 10
_SPECTATORS = 500
_PER_SECOND = 4
_SECONDS = 10
_STILL_SEATS, _STILL_SECONDS = 50, 15


class _Round(NamedTuple):
    p99: float
    bytes_a_second: float  # To one racer.
    cpu_share: float


async def full_round(lab: Lab) -> AsyncIterator[Figure]:
    bare = await lab.bare()
    echo = percentile(await drive(await echoers(lab, bare, _SEATS), 3, _PER_SECOND), 99)
    bare.process.kill()
    database = await lab.redis()
    nodes = [await lab.node(database) for _ in range(2)]

    few = await _play(lab, nodes, database, _FEW_SEATS, compact=0, full=0)
    pages = await _play(lab, nodes, database, _SEATS, compact=_SPECTATORS - 2, full=2)
    what = f"A round of {_SEATS} with {_SPECTATORS} spectators on two nodes: a move's p99"
    yield under(0.025, what, pages.p99, "echo", echo)
    yield Figure("↳ share of a core", f"both nodes {pages.cpu_share:.0%}")
    yield at_most(
        1.1,
        "↳ bytes to a racer",
        f"{pages.bytes_a_second / 1000:.1f} kB/s",
        f"{_FEW_SEATS} seats {few.bytes_a_second / 1000:.1f} kB/s",
        pages.bytes_a_second / few.bytes_a_second,
    )
    programs = await _play(lab, nodes, database, _SEATS, compact=0, full=_SPECTATORS)
    yield under(0.025, "↳ p99 if every spectator gets every player", programs.p99, "echo", echo)


async def standing_still(lab: Lab) -> AsyncIterator[Figure]:
    database = await lab.redis()
    node = await lab.node(database)
    host, *others = wires = await many(_STILL_SEATS, lambda: lab.guest(node))

    def commands() -> int:
        return int(database.client.info("stats")["total_commands_processed"])

    async def rate() -> float:
        await asyncio.sleep(2)
        before = commands()
        await asyncio.sleep(_STILL_SECONDS)
        return (commands() - before) / _STILL_SECONDS

    idle = await rate()
    race = (await host.ask("new_race", "race", level="expert"))["race"]
    for wire in others:
        await wire.ask("join_race", "race", race=race)
    await host.ask("start_race", "race", race=race)
    for wire in wires:
        await wire.expect("game")
    still = await rate()
    what = f"Redis's commands while a race of {_STILL_SEATS} stands still"
    yield Figure(what, f"{still:.0f} a second", f"no race {idle:.0f} a second", still / idle)


class _Racer(Client):
    def __init__(self, wire: Wire, game: str, safe: list[tuple[int, int]]) -> None:
        super().__init__(wire)
        self.received = 0
        self._game, self._moves = game.encode(), enumerate(safe, 1)

    def _next(self) -> bytes:
        n, (x, y) = next(self._moves)
        return MOVE % (self._game, n, b"reveal", x, y)

    def _hear(self, frame: bytes) -> None:
        self.received += len(frame)
        if frame.startswith(b'{"type":"update"'):
            self._answered()
        elif b'"type":"error"' in frame[:40]:
            self.fault, self.resting = frame, True


async def _play(
    lab: Lab, nodes: list[Server], database: Database, seats: int, *, compact: int, full: int
) -> _Round:
    host, turns = await lab.guest(nodes[0]), cycle(nodes)
    race = (await host.ask("new_race", "race", level="expert", rounds=1, host_plays=False))["race"]

    async def seated() -> Wire:
        wire = await lab.guest(next(turns))
        await wire.ask("watch_race", "race", race=race, compact=True)
        await wire.ask("join_race", "race", race=race)
        return wire

    wires = await many(seats, seated)
    for node in nodes:
        await gather_crowd(lab, node, race, compact=compact // 2, full=full // 2)
    while (await host.expect("race"))["seats"] < seats:
        pass
    await host.ask("start_race", "race", race=race)
    games = [(await wire.expect("game"))["game"] for wire in wires]
    safe = _numbers(database, games[0])
    racers = [_Racer(wire, game, safe) for wire, game in zip(wires, games, strict=True)]

    cpu = sum(node.cpu() for node in nodes)
    moves = await drive(racers, _SECONDS, _PER_SECOND)
    cpu = sum(node.cpu() for node in nodes) - cpu
    if len(moves) < 0.98 * seats * _PER_SECOND * _SECONDS:
        raise Spoiled(f"Only {len(moves) / _SECONDS:.0f} moves a second were answered.")
    received = sum(racer.received for racer in racers) / seats
    await host.ask("end_round", "race", race=race)
    async with asyncio.timeout(30):
        while not (await host.expect("race"))["over"]:
            pass
    return _Round(percentile(moves, 99), received / _SECONDS, cpu / _SECONDS)


def _numbers(database: Database, game: str) -> list[tuple[int, int]]:
    """The covered safe cells that open nothing else."""
    header = cast(bytes, database.client.lindex(log_keys(game).log, 0))
    begun = begin(Header.model_validate_json(header))
    layout = cast(Layout, begun.facts.layout)
    return layout.grid.points(layout.safe & ~layout.blanks & ~begun.opened)
