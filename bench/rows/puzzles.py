"""The wait for the next puzzle on a new server, which has to make each one."""

import asyncio
from collections.abc import AsyncIterator
from statistics import median
from time import perf_counter

from _livemines_core.coach.hint import advise

from ..figure import Figure, Spoiled, duration, under
from ..lab import Lab
from ..wire import Message, timed

_RATED = 40
_RUSH = 35
_THINKING_SECONDS = 0.5  # Quicker than any person.


async def next_puzzle(lab: Lab) -> AsyncIterator[Figure]:
    wire = await lab.guest(await lab.node(await lab.redis()))
    game = await wire.new_game("expert")
    flags = [await timed(wire.move(game, n, "flag", n % 30, n // 30)) for n in range(1, 101)]
    move = "a move", median(flags)

    waits = []
    for _ in range(_RATED + 1):
        began = perf_counter()
        puzzle = await wire.ask("puzzle", "puzzle")
        waits.append(perf_counter() - began)
        cell = await _solve(puzzle)
        await wire.ask("answer_puzzle", "puzzle_result", puzzle=puzzle["puzzle"], **cell)
    first, *later = waits
    yield under(0.02, "The next rated puzzle: median", median(later), *move)
    # The page asks for it as soon as the explanation shows, and that takes longer to read.
    yield under(0.5, f"↳ worst of {_RATED}, all solved", max(later), *move)
    yield Figure("↳ the first on a new server, which starts a worker", duration(first))

    run, waits = await wire.ask("rush", "rush", start=True), []
    for n in range(_RUSH):
        cell, began = await _solve(run["board"]), perf_counter()
        run = await wire.ask("answer_rush", "rush", rush=run["rush"], n=n, **cell)
        waits.append(perf_counter() - began)
    if run["score"] != _RUSH:
        raise Spoiled("A right answer in Rush was not counted.")
    # The page shows each verdict for 300 ms.
    yield under(
        0.3, f"Rush, from an answer to the next puzzle: worst of {_RUSH}", max(waits), *move
    )


async def _solve(puzzle: Message) -> dict[str, int]:
    x, y = advise(puzzle["rows"], puzzle["mines"]).safe[0]
    await asyncio.sleep(_THINKING_SECONDS)
    return {"x": x, "y": y}
