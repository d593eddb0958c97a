"""Choosing a move: a safe cell if there is one, else the best guess."""

from collections.abc import Sequence
from functools import partial
from math import dist

from ..grid import Cells, Grid, grid_of, indices
from .counting import Layouts
from .glance import safe_at_a_glance
from .groups import TooCostly
from .guessing import Guesses
from .logic import propagate, settle
from .position import Position

_SMALL_BOARD = 100


def first_click(grid: Grid) -> tuple[int, int]:
    """A little way in from a corner, so that the opening tends to reach two edges."""
    inset = 2 if grid.width * grid.height <= _SMALL_BOARD else 3
    return min(inset, grid.width // 2), min(inset, grid.height // 2)


def cells_to_open(position: Position) -> Cells:
    """Safe cells, found as cheaply as possible, or else one guess."""
    if position.covered == position.grid.everything:
        return position.grid.cell(*first_click(position.grid))
    if (settled := settle(position.clues, position.grid.stride)) and settled.safe:
        return settled.safe
    try:
        layouts = Layouts.of(position).decided()
    except TooCostly:
        return 1 << _rough_guess(position)
    try:
        return layouts.safe or 1 << Guesses(layouts).best().at
    except TooCostly:
        return 1 << min(indices(layouts.undecided), key=layouts.risk.__getitem__)


def reveals(rows: Sequence[str], mines: int) -> list[tuple[int, int]]:
    """Cells to open, in any order. The order changes no guess, so it changes no result."""
    cells = safe_at_a_glance(rows) or cells_to_open(Position.read(rows, mines))
    return grid_of(len(rows[0]), len(rows)).points(cells)


def next_reveal(rows: Sequence[str], mines: int, near: tuple[int, int] | None) -> tuple[int, int]:
    """The bot's move. It works near its last one, as a person would."""
    return min(reveals(rows, mines), key=partial(dist, near or (0, 0)))


def rough_reveal(rows: Sequence[str], mines: int) -> tuple[int, int]:
    """A move for a position that is too costly to count, judged by each cell's worst number."""
    position = Position.read(rows, mines)
    return position.point(_rough_guess(position))


def _rough_guess(position: Position) -> int:
    _, known, clues = propagate(position.clues) or (0, 0, [])
    unknown = indices(position.covered ^ known)
    elsewhere = (position.total - known.bit_count()) / len(unknown)

    def risk(at: int) -> float:
        shares = (need / cells.bit_count() for _, cells, need in clues if cells >> at & 1)
        return max(shares, default=elsewhere)

    return min(unknown, key=risk)
