"""A race's spectators, in a process of their own."""

import asyncio
import os
import sys

import uvloop

from .lab import Lab, Server, read_line
from .wire import connect, many


async def gather_crowd(lab: Lab, node: Server, race: str, *, compact: int, full: int) -> None:
    command = sys.executable, "-m", __name__, f"{node.url}/ws", race, compact, full
    await read_line(await lab.spawn(*command))


async def _main(url: str, race: str, compact: int, full: int) -> None:
    async def watch(compact: bool) -> None:
        await (wire := await connect(url)).hello()
        await wire.ask("watch_race", "race", race=race, compact=compact)
        wire.hear = lambda frame: None

    await many(compact, lambda: watch(compact=True))
    await many(full, lambda: watch(compact=False))
    os.nice(10)  # Real ones take no time from Redis or from the racers.
    print("ready", flush=True)
    await asyncio.Future()


if __name__ == "__main__":
    uvloop.run(_main(sys.argv[1], sys.argv[2], *map(int, sys.argv[3:])))
