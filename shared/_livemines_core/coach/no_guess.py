"""Boards that logic alone can clear from the first click."""

from itertools import repeat
from math import log
from random import Random, SystemRandom

import ms_toollib

from ..deal import deal
from ..levels import Size
from ..refusal import Refusal
from ..text import Text

# On a narrower board a mine or two can wall off the rest, and ms_toollib may abort.
LEAST_SIDE = 4
_TRIES = 100_000


def most_mines(width: int, height: int) -> int:
    """The most mines for which a search takes well under a second, fitted to measurements."""
    cells = width * height
    narrowness = 1 / min(width, height) - 1 / max(width, height)
    return int(cells * (0.39 - 0.026 * log(cells) - 0.35 * narrowness))


def check_density(size: Size) -> None:
    width, height, mines = size
    if min(width, height) < LEAST_SIDE:
        raise Refusal(
            "bad_message",
            Text(
                "coach.no_guess.narrow",
                "A no-guess board needs sides of at least {least}, not {width}×{height}.",
                least=LEAST_SIDE,
                width=width,
                height=height,
            ),
        )
    if mines > (most := most_mines(width, height)):
        raise Refusal(
            "bad_message",
            Text(
                "coach.no_guess.dense",
                "That is too dense for no-guess: a {width}×{height} board takes "
                "from 1 to {most} mines, not {mines}.",
                width=width,
                height=height,
                most=most,
                mines=mines,
            ),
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
        if ms_toollib.is_solvable(layout.numbers(), y, x):
            return layout.bitmap()
    raise Refusal(
        "unavailable",
        Text(
            "coach.no_guess.timeout", "No board that needs no guess was found in time. Click again."
        ),
    )
