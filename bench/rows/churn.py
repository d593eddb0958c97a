"""Whether a node's memory returns to its level once 100,000 games have come and gone."""

import asyncio
import re
from collections.abc import AsyncIterator
from urllib.request import ProxyHandler, build_opener

from ..figure import Figure, Spoiled, at_most
from ..lab import Lab, Server
from ..wire import connect

_GAMES = 100_000
_WARM_UP = 20_000
_AT_ONCE = 100
_GAMES_PER_VISIT = 10
_LAYOUT = ["*........", *["." * 9] * 8]


async def memory_level(lab: Lab) -> AsyncIterator[Figure]:
    """The level is taken after a warm-up, as Python keeps what it needed at its busiest."""
    node = await lab.node(await lab.redis())
    fresh = node.memory() / 2**20
    level, after = await _after(node, _WARM_UP), await _after(node, _GAMES)
    yield at_most(
        1.05,
        f"Node memory after {_GAMES:,} more games",
        f"{after:.1f} MiB",
        f"after {_WARM_UP:,}: {level:.1f} MiB (fresh: {fresh:.1f})",
        after / level,
    )


async def _after(node: Server, games: int) -> float:
    async def visits() -> None:
        for _ in range(games // _AT_ONCE // _GAMES_PER_VISIT):
            await _visit(node)

    await asyncio.gather(*(visits() for _ in range(_AT_ONCE)))
    for _ in range(100):
        if not await asyncio.to_thread(_games_held, node):
            return node.memory() / 2**20
        await asyncio.sleep(0.2)
    raise Spoiled("The node still holds games that nobody follows.")


async def _visit(node: Server) -> None:
    """A new guest wins and loses some games, and drops the connection during a dealt one."""
    wire = await connect(f"{node.url}/ws")
    await wire.hello()
    for i in range(_GAMES_PER_VISIT - 1):
        game, at = await wire.new_game("custom", layout=_LAYOUT), 8 * (i % 2)
        await wire.move(game, 1, "reveal", at, at)
    await wire.move(await wire.new_game("intermediate"), 1, "reveal", 3, 3)
    wire.close()


def _games_held(node: Server) -> float:
    with build_opener(ProxyHandler({})).open(f"http{node.url[2:]}/metrics") as response:
        return float(re.findall(r"^livemines_games (\S+)", response.read().decode(), re.M)[0])
