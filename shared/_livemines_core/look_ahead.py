"""The covered cells that the open numbers prove safe, which a player may be told in advance.

A round finds what the numbers prove, and opens it with its floods. There are two rounds and two
rules. The rules are stated on the numbers, and tested here on the layout, where they take a few
operations for the whole board:

- A number needs no more mines, or needs all its unsettled neighbours. That is so exactly when
  those neighbours are all safe, or all mines.
- A needs as many more mines than B as it has unsettled cells outside B. That is so exactly when
  A's cells outside B are all mines, and B's cells outside A are all safe.

So each step, and with it the result, is the same for every layout that shows the same numbers.
"""

from typing import NamedTuple

from .grid import Cells, Grid, indices
from .layout import Layout

# Bounds the work for one move. A longer chain of proofs is carried on at the next.
_MOST_STEPS = 24

# Half of the places where a number can share neighbours with another. The rest mirror them.
_OFFSETS = [(dx, dy) for dy in range(3) for dx in range(-2, 3) if (dy, dx) > (0, 0)]


class _Round(NamedTuple):
    numbers: Cells = 0  # What it reasons from.
    settled: Cells = 0  # Those, and the cells that they prove to be safe or mines.
    reached: Cells = 0  # The safe ones among them, with their floods.
    complete: bool = False  # Nothing more follows from the numbers.


class LookAhead(NamedTuple):
    layout: Layout
    first: _Round
    second: _Round

    @property
    def opened(self) -> Cells:
        return self.first.numbers

    @property
    def cells(self) -> Cells:
        return self.second.reached ^ self.first.numbers


def look_ahead(layout: Layout, opened: Cells, earlier: LookAhead | None = None) -> LookAhead:
    """`earlier` saves work if it is from the same game, and is ignored if not."""
    if earlier is None or earlier.layout is not layout or earlier.opened & ~opened:
        earlier = LookAhead(layout, _Round(), _Round())
    first = _advance(layout, earlier.first, opened)
    return LookAhead(layout, first, _advance(layout, earlier.second, first.reached))


def _advance(layout: Layout, before: _Round, numbers: Cells) -> _Round:
    if numbers == before.numbers:
        return before
    grid = layout.grid
    spread, unsettled = grid.spread, grid.everything ^ (before.settled | numbers)
    for _ in range(_MOST_STEPS):
        safe, mines = unsettled & layout.safe, unsettled & layout.mines
        by_safe, by_mines = spread(safe) & numbers, spread(mines) & numbers
        if decided := by_safe ^ by_mines:
            proved = spread(decided) & unsettled
        else:
            changed = grid.everything
            if before.complete:  # Then a pair proves more only if one of its numbers has changed.
                changed = (
                    spread(grid.everything ^ unsettled ^ before.settled) | numbers ^ before.numbers
                )
            proved = _proved_near(grid, changed & by_safe, by_safe, safe, mines) & unsettled
        if not proved:
            break
        unsettled ^= proved
    settled = grid.everything ^ unsettled
    reached = before.reached
    reached |= layout.flood(settled & layout.safe & ~reached, grid.everything ^ reached)
    return _Round(numbers, settled, reached, complete=not proved)


def _proved_near(grid: Grid, changed: Cells, numbers: Cells, safe: Cells, mines: Cells) -> Cells:
    """What the changed numbers prove in pairs. Far rows are cut off, to keep the integers short."""
    if not changed:
        return 0
    numbers &= grid.spread(grid.spread(changed))
    around = grid.spread(numbers)
    cut = ((around & -around).bit_length() - 1) // grid.stride * grid.stride
    safe, mines = (safe & around) >> cut, (mines & around) >> cut
    return _proved_by_pairs(grid, numbers >> cut, safe, mines) << cut


def _proved_by_pairs(grid: Grid, numbers: Cells, safe: Cells, mines: Cells) -> Cells:
    stride, spread, proved = grid.stride, grid.spread, 0
    safe_x, safe_y = _confined(numbers, safe, 1, stride), _confined(numbers, safe, stride, 1)
    mines_x, mines_y = _confined(numbers, mines, 1, stride), _confined(numbers, mines, stride, 1)
    for dx, dy in _OFFSETS:
        distance = dy * stride + dx
        if distance <= 0:  # Only on a board one cell wide.
            continue
        a_needs_more = safe_x[dx] & safe_y[dy] & (mines_x[-dx] & mines_y[-dy]) >> distance
        b_needs_more = mines_x[dx] & mines_y[dy] & (safe_x[-dx] & safe_y[-dy]) >> distance
        # If both hold, the two have the same unsettled cells, and prove nothing.
        if pairs := a_needs_more ^ b_needs_more:
            for a in indices(pairs):
                proved |= spread(1 << a) ^ spread(1 << a + distance)
    return proved


def _confined(numbers: Cells, cells: Cells, along: int, across: int) -> tuple[Cells, ...]:
    """The numbers whose neighbours among `cells` all stay in reach from a few steps away.

    It is indexed by the steps along one axis, from -2 to 2.
    """
    level = cells | cells << across | cells >> across
    none_behind = numbers ^ (numbers & level << along)
    none_in_front = numbers ^ (numbers & level >> along)
    return numbers, none_behind, none_behind & ~level, none_in_front & ~level, none_in_front
