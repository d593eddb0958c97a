"""What the live list costs with 100 games in play on a node, and with 2,000.

Each game has a connected player who moves once a second, and 200 viewers ask for the list every
two seconds, as the page does. Redis counts the scripts' commands, so the writes to the list are
the ZADDs that name its key in MONITOR's output.
"""

import asyncio
from collections.abc import AsyncIterator
from itertools import count
from statistics import median
from threading import Thread

from redis import Redis

from livemines._lobby.best_games import LONGEST

from ..figure import Figure, Spoiled, at_most, duration
from ..lab import Lab
from ..wire import Wire, many, timed

_FEW, _MANY = 100, 2000
_VIEWERS = 200
_SECONDS = 6
_LAYOUT = ["*..", "...", "..*"]


async def uncached(lab: Lab) -> AsyncIterator[Figure]:
    few_commands, few_time = await _measure(lab, _FEW)
    many_commands, many_time = await _measure(lab, _MANY)
    yield at_most(
        1.5,
        f"Writes to the live list, {_MANY:,} games going",
        f"{many_commands:.1f} a second",
        f"{_FEW}: {few_commands:.1f} a second",
        many_commands / few_commands,
    )
    what = f"The live list, {_VIEWERS} viewers at once, {_MANY:,} games going"
    yield at_most(
        2, what, duration(many_time), f"{_FEW}: {duration(few_time)}", many_time / few_time
    )


async def _measure(lab: Lab, games: int) -> tuple[float, float]:
    database = await lab.redis()
    node = await lab.node(database)
    players = await many(games, lambda: lab.guest(node))
    viewers = await many(_VIEWERS, lambda: lab.guest(node))
    boards = await asyncio.gather(*(it.new_game("custom", layout=_LAYOUT) for it in players))
    numbers = count(1)

    async def move(action: str, x: int, y: int) -> None:
        n = next(numbers)
        moves = (it.move(game, n, action, x, y) for it, game in zip(players, boards, strict=True))
        await asyncio.gather(*moves)

    await move("reveal", 1, 1)
    writes: list[str] = []
    Thread(target=_collect_writes, args=(database.url, writes), daemon=True).start()
    began, times = asyncio.get_running_loop().time(), []
    for second in range(_SECONDS):
        await asyncio.gather(move("flag", 0, 0), asyncio.sleep(1))
        if second % 2:
            times.append(await timed(asyncio.gather(*map(_ask, viewers))))
    seconds = asyncio.get_running_loop().time() - began
    database.client.echo("the end")
    for wire in players + viewers:
        wire.close()
    return len(writes) / seconds, median(times)


async def _ask(wire: Wire) -> None:
    if len((await wire.ask("live", "live"))["games"]) != LONGEST:
        raise Spoiled("The live list is not full.")


def _collect_writes(url: str, writes: list[str]) -> None:
    with Redis.from_url(url, protocol=2) as client, client.monitor() as monitor:
        while (command := monitor.next_command()["command"]) != "ECHO the end":
            if command.startswith("ZADD") and ":live-games" in command:
                writes.append(command)
