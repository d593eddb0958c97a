"""Choosing a move: a safe cell if there is one, else the best guess."""

from collections.abc import Sequence
from math import prod

from ..grid import Cells, Grid, indices
from .logic import propagate
from .odds import TOLERANCE, Odds, odds_of
from .position import Position

CLEARLY_WORSE = 0.05
"""A guess is poor if its chance of a mine is this much above the best one's."""

_SMALL_BOARD = 100


def first_click(grid: Grid) -> tuple[int, int]:
    """A little way in from a corner, so that the opening tends to reach two edges."""
    inset = 2 if grid.width * grid.height <= _SMALL_BOARD else 3
    return min(inset, grid.width // 2), min(inset, grid.height // 2)


def best_guess(position: Position, odds: Odds) -> int:
    """Of the cells with the best odds, the likeliest to open its neighbours."""
    unknown = position.covered ^ odds.mines

    def chance_of_blank(at: int) -> float:
        around = indices(position.grid.spread(1 << at) & unknown ^ 1 << at)
        return prod(1 - odds.risk[other] for other in around) if around else -1

    return max(indices(least_risky(odds)), key=chance_of_blank)


def least_risky(odds: Odds) -> Cells:
    least = min(odds.risk.values())
    return sum(1 << at for at, risk in odds.risk.items() if risk <= least + TOLERANCE)


def cells_to_open(position: Position) -> Cells:
    """Safe cells, found as cheaply as possible, or else one guess."""
    if position.covered == position.grid.everything:
        return position.grid.cell(*first_click(position.grid))
    if (settled := propagate(position.clues)) and settled.safe:
        return settled.safe
    odds = odds_of(position)
    return odds.safe or 1 << best_guess(position, odds)


def next_reveal(rows: Sequence[str], mines: int, near: tuple[int, int] | None) -> tuple[int, int]:
    """The bot's move. It works near its last one, as a person would."""
    position = Position.read(rows, mines)
    choices = indices(cells_to_open(position))
    return position.point(min(choices, key=lambda at: position.distance(at, near or (0, 0))))


def rough_reveal(rows: Sequence[str], mines: int) -> tuple[int, int]:
    """A move for a position that is too costly to count, judged by each cell's worst number."""
    position = Position.read(rows, mines)
    _, known, clues = propagate(position.clues) or (0, 0, [])
    unknown = indices(position.covered ^ known)
    elsewhere = (mines - known.bit_count()) / len(unknown)

    def risk(at: int) -> float:
        shares = (need / cells.bit_count() for _, cells, need in clues if cells >> at & 1)
        return max(shares, default=elsewhere)

    return position.point(min(unknown, key=risk))
