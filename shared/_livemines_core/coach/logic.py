"""Reasoning on clues alone, without the mine counter."""

from collections.abc import Iterator
from typing import NamedTuple

from ..grid import Cells
from .position import Clue, reduced, union


class Settled(NamedTuple):
    safe: Cells
    mines: Cells
    clues: list[Clue]  # Those that still have unsettled cells.


def propagate(clues: list[Clue], safe: Cells = 0, mines: Cells = 0) -> Settled | None:
    """All that follows from one number at a time. None on a contradiction."""
    while not safe & mines:
        clues = reduced(clues, safe, mines)
        before = safe, mines
        for _, cells, need in clues:
            if need == 0:
                safe |= cells
            elif need == (count := cells.bit_count()):
                mines |= cells
            elif not 0 < need < count:
                return None
        if (safe, mines) == before:
            return Settled(safe, mines, clues)
    return None


def overlapping(clues: list[Clue], stride: int) -> Iterator[tuple[Clue, Clue]]:
    """Every two clues that share a cell, both ways round. The clues are in reading order."""
    reach = 2 * stride + 2
    for start, first in enumerate(clues, 1):
        for following in range(start, len(clues)):
            second = clues[following]
            if second.at - first.at > reach:
                break
            if first.cells & second.cells:
                yield first, second
                yield second, first


def difference(low: Clue, high: Clue) -> tuple[Cells, Cells]:
    """The safe cells and the mines, if `high` needs every cell that it does not share."""
    own = high.cells & ~low.cells
    if high.need - low.need == own.bit_count():
        return low.cells & ~high.cells, own
    return 0, 0


def settle(clues: list[Clue], stride: int, safe: Cells = 0) -> Settled | None:
    """All that follows from one or two numbers at a time. None on a contradiction."""
    settled = propagate(clues, safe)
    while settled:
        safe, mines, clues = settled
        for low, high in overlapping(clues, stride):
            more_safe, more_mines = difference(low, high)
            safe, mines = safe | more_safe, mines | more_mines
        if (safe, mines) == settled[:2]:
            break
        settled = propagate(clues, safe, mines)
    return settled


def can_be_mine(cell: Cells, clues: list[Clue]) -> bool:
    """Whether some arrangement with a mine here fits the clues. Give the nearest clues first."""
    trials = [(clues, 0, cell)]
    seen: set[tuple[Clue, ...]] = set()
    while trials:
        if (settled := propagate(*trials.pop())) is None:
            continue
        if not (left := settled.clues):
            return True
        if (state := tuple(left)) not in seen:
            seen.add(state)
            choice = left[0].cells & -left[0].cells
            trials += [(left, 0, choice), (left, choice, 0)]
    return False


def witnesses(cell: Cells, clues: list[Clue], *, mine: bool = False) -> list[Clue]:
    """A minimal set of clues that proves the cell safe, or a mine. Empty if there is none."""

    def in_doubt(given: list[Clue]) -> bool:
        return can_be_mine(0, reduced(given, cell, 0)) if mine else can_be_mine(cell, given)

    chosen: list[Clue] = []
    reach = cell
    while in_doubt(chosen):
        if not (ring := [clue for clue in clues if clue.cells & reach]):
            return []
        clues = [clue for clue in clues if not clue.cells & reach]
        chosen += ring
        reach |= union(clue.cells for clue in ring)
    for clue in chosen[::-1]:
        fewer = [other for other in chosen if other is not clue]
        if not in_doubt(fewer):
            chosen = fewer
    return chosen
