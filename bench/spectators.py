"""A crowd in a process of its own, so that its reading never delays the player who is timed."""

import asyncio
import os
import sys
from asyncio.subprocess import Process
from time import monotonic
from typing import NamedTuple

import uvloop
from pydantic_core import from_json, to_json

from .lab import Lab, Server, read_line
from .wire import connect, many


class Crowd(NamedTuple):
    process: Process

    async def standing(self) -> tuple[int, float]:
        """The lowest version that anyone has reached without a gap, and when the last one did."""
        if self.process.stdin:
            self.process.stdin.write(b"\n")
        version, at = from_json(await read_line(self.process))
        return version, at


async def gather_crowd(lab: Lab, server: Server, game: str, count: int) -> Crowd:
    process = await lab.spawn(sys.executable, "-m", __name__, f"{server.url}/ws", game, count)
    await read_line(process)
    return Crowd(process)


class _Spectator:
    version = 0
    at = 0.0

    def hear(self, frame: bytes) -> None:
        if b'"type":"pointer"' in frame:
            return
        message = from_json(frame)
        if message["type"] == "game" or message["since"] <= self.version < message["version"]:
            self.version, self.at = message["version"], monotonic()


async def _main(url: str, game: str, count: int) -> None:
    async def one() -> _Spectator:
        wire, spectator = await connect(url), _Spectator()
        for request in ({"type": "hello", "protocol": 1}, {"type": "watch", "game": game}):
            wire.send(to_json(request))
            answer = await wire.receive()
        spectator.version = from_json(answer).get("version", 0)
        wire.hear = spectator.hear
        return spectator

    crowd = await many(count, one)
    os.nice(19)  # Real spectators take no time from Redis or from the player.
    print("ready", flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        print([min(each.version for each in crowd), max(each.at for each in crowd)], flush=True)


if __name__ == "__main__":
    uvloop.run(_main(sys.argv[1], sys.argv[2], int(sys.argv[3])))
