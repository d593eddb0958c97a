"""50/50s: cells whose mines could swap places without any other cell showing it."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from ..grid import Cells, indices
from .counting import Layouts
from .logic import propagate

_MOST_MISSING_MINES = 3
_NEGLIGIBLE = 0.002
_MOST_STEPS = 100_000


class FiftyFifties(NamedTuple):
    unavoidable: Cells
    """Each is a mine only as part of a 50/50, so no move wins more often than opening it."""
    spared: dict[int, float]
    """By bit number: the chance of losing to a later 50/50, which opening this cell rules out."""


def fifty_fifties(layouts: Layouts) -> FiftyFifties:
    unavoidable, steps, risk = _chains(layouts), 0, layouts.risk
    spared: dict[int, float] = {}
    for one, other, missing in _swaps(layouts):
        rough = prod(risk[at] for at in indices(one | missing))
        if rough < _NEGLIGIBLE or steps > _MOST_STEPS:
            continue
        formed = layouts.assuming(other, one | missing)
        steps += formed.cost
        for cells, mined in layouts.tallies:
            if mined == formed.count:
                unavoidable |= cells & (one | other)
        for at in indices(one | other | missing):
            spared[at] = spared.get(at, 0) + formed.count / layouts.count
    return FiftyFifties(unavoidable, spared)


def _swaps(layouts: Layouts) -> Iterator[tuple[Cells, Cells, Cells]]:
    """The two halves of each pair or square, and the mines that it lacks to be a 50/50."""
    grid, undecided = layouts.grid, layouts.undecided
    below = 1 << grid.stride
    ends = grid.cell(0, 0) | grid.cell(grid.width - 1, 0)
    corners = ends | ends << grid.stride * (grid.height - 1)
    near_walls = grid.spread(grid.spread(grid.everything ^ layouts.inland | corners))
    for one, other in ((1, 2), (1, below), (1 | below << 1, 2 | below)):
        offsets, places = indices(one | other), near_walls
        for offset in offsets:
            places &= undecided >> offset
        for at in indices(places):
            telling = 0
            for offset in offsets:
                telling ^= grid.spread(1 << at + offset)
            missing = telling & ~layouts.mines
            if not missing & ~undecided and missing.bit_count() <= _MOST_MISSING_MINES:
                yield one << at, other << at, missing


def _chains(layouts: Layouts) -> Cells:
    """50/50s of any length, in which each cell decides the next."""
    grid, found = layouts.grid, 0
    even = sum(cells for cells, mined in layouts.tallies if 2 * mined == layouts.count)
    for group in layouts.groups:
        waiting = group.cells & even
        while cell := waiting & -waiting:
            waiting ^= cell
            mined = propagate(list(group.clues), 0, cell)
            clear = propagate(list(group.clues), cell, 0)
            if not (mined and clear):
                continue
            one, other = mined.mines & clear.safe, mined.safe & clear.mines
            waiting &= ~(one | other)
            onlookers = indices(grid.spread(one | other) & ~(one | other | layouts.mines))
            views = [grid.everything, *(grid.spread(1 << at) for at in onlookers)]
            if all((view & one).bit_count() == (view & other).bit_count() for view in views):
                found |= one | other
    return found
