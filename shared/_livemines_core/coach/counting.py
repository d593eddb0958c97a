"""How many arrangements of mines leave certain cells safe.

ms_toollib gives each cell's odds, but ignores cells that are marked safe, so it cannot say this.
"""

from collections import Counter
from itertools import combinations
from math import comb

from ..grid import Cells, indices
from .logic import settle
from .position import Position, union


def arrangements(position: Position, safe: Cells = 0) -> int:
    settled = settle(position.clues, position.grid.stride, safe)
    if settled is None:
        return 0
    waiting, decided = list(settled.clues), settled.safe | settled.mines
    # By the mines among cells that waiting numbers can see, and by the count of all mines so far.
    ways = Counter({(0, settled.mines.bit_count()): 1})
    while waiting:
        # Following the rim keeps those cells few.
        clue = min(waiting, key=lambda c: (not c.cells & decided, (c.cells & ~decided).bit_count()))
        waiting.remove(clue)
        free = [1 << at for at in indices(clue.cells & ~decided)]
        seen = union(other.cells for other in waiting)
        decided |= clue.cells
        before, ways = ways, Counter()
        for (mines, placed), count in before.items():
            if (missing := clue.need - (mines & clue.cells).bit_count()) >= 0:
                for more in combinations(free, missing):
                    ways[(mines | sum(more)) & seen, placed + missing] += count
    inland = (position.covered & ~decided).bit_count()
    return sum(
        count * comb(inland, position.total - placed)
        for (_, placed), count in ways.items()
        if placed <= position.total
    )
