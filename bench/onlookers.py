"""People on Ranks, on Live and following players, in a process of their own.

Each sends what the page sends. A Live page polls the lobby and shows the first 18 games moving.
"""

import asyncio
import os
import sys
from asyncio.subprocess import Process
from random import Random
from typing import Any, NamedTuple

import uvloop
from pydantic_core import from_json, to_json

from .lab import Lab, Server, read_line
from .wire import Wire, connect, many

_LIVE_POLL_SECONDS = 2
_TILES = 18


async def gather_onlookers(
    lab: Lab,
    node: Server,
    *,
    ranks: int = 0,
    level: str = "",
    live: int = 0,
    follow: list[str] | None = None,
) -> "Onlookers":
    """`follow` has a player for each spectator, who watches that player's games."""
    process = await lab.spawn(sys.executable, "-m", __name__, f"{node.url}/ws")
    if process.stdin:
        process.stdin.write(to_json([ranks, level, live, follow or []]) + b"\n")
    await read_line(process)
    return Onlookers(process)


class Onlookers(NamedTuple):
    process: Process

    async def frames_heard(self) -> int:
        if self.process.stdin:
            self.process.stdin.write(b"\n")
        return int(await read_line(self.process))


def _send(wire: Wire, kind: str, **fields: Any) -> None:
    wire.send(to_json({"type": kind, **fields}))


class _Watcher:
    heard = 0

    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self._shown: list[str] = []
        wire.hear = self._hear

    def _hear(self, frame: bytes) -> None:
        _Watcher.heard += 1
        if frame.startswith(b'{"type":"playing"'):
            self._show([from_json(frame)["game"]], preview=False)
        elif frame.startswith(b'{"type":"live"'):
            listed = [game["game"] for game in from_json(frame)["games"]]
            self._show(
                sorted(listed, key=lambda game: game not in self._shown)[:_TILES], preview=True
            )

    def _show(self, games: list[str], *, preview: bool) -> None:
        for game in set(self._shown) - set(games):
            _send(self._wire, "unwatch", game=game)
        for game in set(games) - set(self._shown):
            _send(self._wire, "watch", game=game, preview=preview)
        self._shown = games


async def _poll(wire: Wire, delay: float) -> None:
    await asyncio.sleep(delay)
    while True:
        _send(wire, "live")
        await asyncio.sleep(_LIVE_POLL_SECONDS)


async def _main(url: str, ranks: int, level: str, live: int, follow: list[str]) -> None:
    async def guest() -> Wire:
        await (wire := await connect(url)).hello()
        return wire

    async def on_ranks() -> None:
        wire = await guest()
        await wire.ask("leaderboard", "leaderboard", level=level, bots=True, follow=True)
        _Watcher(wire)

    await many(ranks, on_ranks)
    for wire, player in zip(await many(len(follow), guest), follow, strict=True):
        _Watcher(wire)
        _send(wire, "follow", player=player)
    chance, polls = Random(0), []
    for wire in await many(live, guest):
        _Watcher(wire)
        polls.append(asyncio.create_task(_poll(wire, chance.random() * _LIVE_POLL_SECONDS)))
    os.nice(10)  # Real ones take no time from Redis or from the players.
    print("ready", flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        print(_Watcher.heard, flush=True)


if __name__ == "__main__":
    uvloop.run(_main(sys.argv[1], *from_json(sys.stdin.readline())))
