"""Where simple logic stalls on a known layout.

Simple logic is what follows from one number at a time, or from two.
"""

from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from ..grid import Cells, Grid, indices
from ..layout import Layout
from .position import union

_REACH = range(-2, 3)
_Needs = frozenset[tuple[Cells, int]]  # The unknown cells of each number, and their mines.


class Progress(NamedTuple):
    opened: Cells
    known: Cells = 0  # The mines that have been found.

    def unknown(self, grid: Grid) -> Cells:
        return grid.everything ^ self.opened ^ self.known


def play_out(layout: Layout, start: Progress) -> tuple[int, Progress]:
    """How many stalls the numbers resolve, and how far they lead without a guess."""
    stalls, progress = 0, simple_logic(layout, start)
    while numbers_prove_a_cell(layout, progress):
        stalls, progress = stalls + 1, simple_logic(layout, past_stall(layout, progress))
    return stalls, progress


def simple_logic(layout: Layout, start: Progress) -> Progress:
    """Go on until the board is clear, or nothing more follows.

    A number has all its mines exactly when it touches no unknown one, and needs all its cells
    exactly when it touches no covered safe one. So the layout tells, for the whole board at once
    and without counting, where a player would see that a rule applies.
    """
    opened, known = start
    spread = layout.grid.spread
    while safe := layout.safe ^ opened:
        mines = layout.mines ^ known
        found = safe & spread(opened & ~spread(mines)) | mines & spread(opened & ~spread(safe))
        if not (found := found or _settled_by_pairs(layout.grid, opened, safe, mines)):
            break
        opened, known = opened | found & safe, known | found & mines
    return Progress(opened, known)


def numbers_prove_a_cell(layout: Layout, progress: Progress) -> bool:
    """Whether some cell on the rim is a mine in no arrangement that fits the numbers."""
    needs = _needs(layout, progress)
    mines, _ = _arrangements(needs, counting=False)[0]
    return mines != union(cells for cells, _ in needs)


def past_stall(layout: Layout, progress: Progress) -> Progress:
    """Open every cell that is certainly safe, and remember every certain mine."""
    unknown = progress.unknown(layout.grid)
    inland = unknown & ~layout.grid.spread(progress.opened)
    left = (layout.mines & unknown).bit_count()
    may_be_mine = may_be_safe = 0
    for placed, (mines, safe) in _arrangements(_needs(layout, progress), counting=True).items():
        if 0 <= (rest := left - placed) <= inland.bit_count():
            may_be_mine |= mines | (inland if rest else 0)
            may_be_safe |= safe | (inland if rest < inland.bit_count() else 0)
    return Progress(
        progress.opened | unknown & ~may_be_mine, progress.known | unknown & ~may_be_safe
    )


def _needs(layout: Layout, progress: Progress) -> _Needs:
    spread, unknown = layout.grid.spread, progress.unknown(layout.grid)
    touched = (spread(1 << at) & unknown for at in indices(progress.opened & spread(unknown)))
    return frozenset((cells, (cells & layout.mines).bit_count()) for cells in touched)


@lru_cache(maxsize=32)  # The search for a hard board passes its earlier stalls again and again.
def _arrangements(needs: _Needs, *, counting: bool) -> dict[int, tuple[Cells, Cells]]:
    """The cells that can be mines, and those that can be safe, by the mines on the rim.

    Without `counting`, all arrangements are under 0, which is several times quicker.
    """
    waiting, decided = dict(needs), 0
    # By the mines among cells that waiting numbers can see, and by the count of all so far.
    ways = {(0, 0): (0, 0)}
    while waiting:
        # Following the rim keeps those cells few.
        beside = [cells for cells in waiting if cells & decided] or waiting
        cells = min(beside, key=lambda it: (it & ~decided).bit_count())
        need, fresh = waiting.pop(cells), cells & ~decided
        free, seen = [1 << at for at in indices(fresh)], union(waiting)
        decided |= cells
        before, ways = ways, {}
        for (mines, placed), (any_mine, any_safe) in before.items():
            if (missing := need - (mines & cells).bit_count()) >= 0:
                for more in map(sum, combinations(free, missing)):
                    way = (mines | more) & seen, placed + missing * counting
                    other_mine, other_safe = ways.get(way, (0, 0))
                    ways[way] = other_mine | any_mine | more, other_safe | any_safe | fresh ^ more
    return {placed: possible for (_, placed), possible in ways.items()}


def _settled_by_pairs(grid: Grid, opened: Cells, safe: Cells, mines: Cells) -> Cells:
    """Two numbers settle their own cells if one's are all mines, and the other's all safe."""
    stride, found = grid.stride, 0
    safe_x, safe_y = _unshared(safe, 1, stride), _unshared(safe, stride, 1)
    mine_x, mine_y = _unshared(mines, 1, stride), _unshared(mines, stride, 1)
    rim = opened & grid.spread(safe)
    for x, y in product(_REACH, _REACH):
        step = y * stride + x
        high = rim & ~(safe_x[x] | safe_y[y])
        low = rim & ~(mine_x[-x] | mine_y[-y])
        telling = high & (mine_x[x] | mine_y[y]) | _moved(low & (safe_x[-x] | safe_y[-y]), -step)
        if pairs := telling & high & _moved(low, -step):
            for at in indices(pairs):
                found |= grid.spread(1 << at) ^ grid.spread(1 << at + step)
    return found & (safe | mines)


def _unshared(cells: Cells, along: int, across: int) -> dict[int, Cells]:
    """By the steps to a second number: the places that touch one of the cells where it does not."""
    line = cells | cells << across | cells >> across
    behind, ahead = line << along, line >> along
    return {-2: ahead | line, -1: ahead, 0: 0, 1: behind, 2: behind | line}


def _moved(cells: Cells, step: int) -> Cells:
    return cells << step if step > 0 else cells >> -step
