"""Judging a guess in a small pocket, which has to be guessed at some time whatever else opens."""

from ..grid import Cells
from .counting import Layouts
from .endgame import Endgame
from .groups import TooCostly
from .position import union

_MOST_CELLS = 20


def share_kept_in_pocket(layouts: Layouts, opened: Cells) -> float:
    """The pocket's wins after this guess, beside those of a player who waits to learn its mines.

    It is 0 if the cells are in no small pocket.
    """
    grid, pocket, before = layouts.grid, opened, 0
    while pocket != before:
        before = pocket
        pocket = grid.spread(pocket) & layouts.undecided
        pocket |= union(group.cells for group in layouts.groups if group.cells & pocket)
        if pocket.bit_count() > _MOST_CELLS or pocket == layouts.undecided:
            return 0

    def part(cells: Cells, mines: int) -> Layouts:
        groups = [group for group in layouts.groups if group.cells & cells]
        return Layouts(grid, groups, layouts.inland & cells, mines)

    kept = possible = 0
    for mines in range(pocket.bit_count() + 1):
        inside = part(pocket, mines)
        if count := inside.count and inside.count * part(~pocket, layouts.left - mines).count:
            try:
                endgame = Endgame(inside)
                kept += int(count * endgame.chance(opened))
                possible += int(count * endgame.chance(0))
            except TooCostly:
                return 0
    return kept / possible
