"""Boards that logic alone can clear from the first click."""

from itertools import repeat
from math import log
from random import Random, SystemRandom

import ms_toollib

from ..deal import deal
from ..layout import Layout
from ..levels import Size
from ..refusal import Refusal

# On a narrower board a mine or two can wall off the rest, and ms_toollib may abort.
LEAST_SIDE = 4
_TRIES = 100_000


def most_mines(width: int, height: int) -> int:
    """As many as still leave a search of well under a second: a fit to measured searches."""
    cells = width * height
    narrowness = 1 / min(width, height) - 1 / max(width, height)
    return int(cells * (0.39 - 0.026 * log(cells) - 0.35 * narrowness))


def check_density(size: Size) -> None:
    width, height, mines = size
    if min(width, height) < LEAST_SIDE:
        raise Refusal(
            "bad_message",
            f"A no-guess board needs sides of at least {LEAST_SIDE}, not {width}×{height}.",
        )
    if mines > (most := most_mines(width, height)):
        raise Refusal(
            "bad_message",
            f"That is too dense for no-guess: a {width}×{height} board takes "
            f"from 1 to {most} mines, not {mines}.",
        )


def deal_no_guess(
    size: Size, x: int, y: int, random: Random | None = None, tries: int = _TRIES
) -> bytes:
    """The bitmap of a proved board that opens at (x, y). Call it in a worker process.

    The mines come from our own deal and the system's secure source; ms_toollib only judges them.
    """
    check_density(size)
    for source in repeat(random or SystemRandom(), tries):
        layout = deal(size, x, y, source)
        if ms_toollib.is_solvable(_numbers(layout), y, x):
            return layout.bitmap()
    raise Refusal("unavailable", "No board that needs no guess was found in time. Click again.")


def _numbers(layout: Layout) -> list[list[int]]:
    grid = layout.grid
    numbers = [list(map(int, row)) for row in grid.rows(layout.digits)]
    for x, y in grid.points(layout.mines):
        numbers[y][x] = -1
    return numbers
