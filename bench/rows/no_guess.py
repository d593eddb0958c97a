"""The first click on a no-guess or a hard board, which waits for the search."""

import asyncio
from collections.abc import AsyncIterator
from random import Random
from statistics import median

from _livemines_core.levels import LEVELS

from ..figure import Figure, under
from ..lab import Lab
from ..wire import timed

_CLICKS = 200


async def first_click(lab: Lab) -> AsyncIterator[Figure]:
    wire = await lab.guest(await lab.node(await lab.redis()))
    chance, size = Random(0), LEVELS["expert"]
    await wire.new_game("expert", no_guess=True)
    await asyncio.sleep(1)  # A node starts its solver while the first such player aims.
    times: dict[bool, list[float]] = {False: [], True: []}
    for _ in range(_CLICKS):
        x, y = chance.randrange(size.width), chance.randrange(size.height)
        for no_guess, taken in times.items():
            game = await wire.new_game("expert", no_guess=no_guess)
            taken.append(await timed(wire.move(game, 1, "reveal", x, y)))
    classic = "classic first click", median(times[False])
    yield under(0.05, "No-guess first click, expert: median", median(times[True]), *classic)
    yield under(0.5, f"↳ worst of {_CLICKS}", max(times[True]), *classic)


async def hard_first_click(lab: Lab) -> AsyncIterator[Figure]:
    wire = await lab.guest(await lab.node(await lab.redis()))
    chance = Random(0)
    await wire.new_game("beginner", hard=True)
    await asyncio.sleep(1)
    for level, size in LEVELS.items():
        times: dict[bool, list[float]] = {False: [], True: []}
        for _ in range(_CLICKS):
            x, y = chance.randrange(size.width), chance.randrange(size.height)
            for hard, taken in times.items():
                game = await wire.new_game(level, hard=hard)
                taken.append(await timed(wire.move(game, 1, "reveal", x, y)))
        classic = "classic first click", median(times[False])
        yield under(0.5, f"Hard first click, {level}: median", median(times[True]), *classic)
        yield under(3, f"↳ worst of {_CLICKS}", max(times[True]), *classic)
