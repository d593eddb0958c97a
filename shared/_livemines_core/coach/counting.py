"""The layouts of mines that fit a position, counted exactly, also under an assumption.

ms_toollib gives each cell's odds, but it cannot count layouts or assume that a cell is safe.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations
from math import comb
from operator import mul

from ..grid import Cells, Grid, indices
from .groups import Group, count_group, group_layouts, split
from .logic import propagate, settle
from .position import Clue, Position, union


@dataclass
class Layouts:
    grid: Grid
    groups: list[Group]
    inland: Cells  # The undecided cells that no clue touches.
    left: int  # The mines in the groups and inland.
    safe: Cells = 0
    mines: Cells = 0  # The covered cells that are decided. `tallies` may decide more.
    steps: int = 0  # What it took to count the groups that are new.

    @staticmethod
    def of(position: Position) -> "Layouts":
        grid = position.grid
        if (settled := settle(position.clues, grid.stride)) is None:
            return Layouts(grid, [], 0, -1)
        safe, mines, clues = settled
        groups = [count_group(group) for group in split(clues)]
        inland = position.covered & ~(safe | mines | union(group.cells for group in groups))
        return Layouts(grid, groups, inland, position.total - mines.bit_count(), safe, mines)

    def assuming(self, safe: Cells = 0, mines: Cells = 0, clue: Clue | None = None) -> "Layouts":
        """Those in which this holds too. It must be about undecided cells only."""
        touched = safe | mines | (clue.cells if clue else 0)
        clues = [each for group in self.groups if group.cells & touched for each in group.clues]
        if (settled := propagate([*clues, clue] if clue else clues, safe, mines)) is None:
            return Layouts(self.grid, [], 0, -1)
        new = [count_group(group) for group in split(settled.clues)]
        return Layouts(
            self.grid,
            [group for group in self.groups if not group.cells & touched] + new,
            self.inland & ~touched,
            self.left - settled.mines.bit_count(),
            self.safe | settled.safe,
            self.mines | settled.mines,
            sum(group.steps for group in new),
        )

    def decided(self) -> "Layouts":
        """The same layouts, with every certain cell moved to `safe` or `mines`."""
        safe = union(cells for cells, mined in self.tallies if not mined)
        mines = union(cells for cells, mined in self.tallies if mined == self.count)
        return self.assuming(safe, mines) if safe | mines else self

    @cached_property
    def undecided(self) -> Cells:
        return self.inland | union(group.cells for group in self.groups)

    @cached_property
    def count(self) -> int:
        return self._completions[0][0] if all(group.ways for group in self.groups) else 0

    @cached_property
    def tallies(self) -> list[tuple[Cells, int]]:
        """Sets of undecided cells, and the layouts that have a mine in any one cell of the set."""
        tallies = []
        earlier = [1]
        for group, later in zip(self.groups, self._completions[1:], strict=True):
            elsewhere = [sum(map(mul, earlier, later[more:])) for more in range(len(group.ways))]
            tallies += [(cells, sum(map(mul, mined, elsewhere))) for cells, mined in group.boxes]
            before, earlier = earlier, [0] * (len(earlier) + len(group.ways) - 1)
            for more, ways in enumerate(group.ways):
                for placed, count in enumerate(before, more):
                    earlier[placed] += count * ways
        if self.inland:
            mined = sum(
                count * self._completions[-1][placed] * (self._spare - placed)
                for placed, count in enumerate(earlier)
            )
            tallies.append((self.inland, mined // self.inland.bit_count()))
        return tallies

    @cached_property
    def risk(self) -> dict[int, float]:
        """By bit number, for every undecided cell."""
        risk: dict[int, float] = {}
        for cells, mined in self.tallies:
            risk |= dict.fromkeys(indices(cells), mined / self.count)
        return risk

    @property
    def cost(self) -> int:
        """In steps, whatever was cached."""
        return self.steps + sum(len(group.ways) for group in self.groups) ** 2 + 20

    def unexplained(self, cell: Cells) -> Cells:
        """The neighbours of a safe cell about which its number would say something new."""
        around = self.grid.spread(cell) & self.undecided
        for group in self.groups:
            if group.cells & around:
                for clue in group.clues:
                    if clue.cells & around == clue.cells:
                        around ^= clue.cells
        return around & ~cell

    def regions(self) -> list["Layouts"]:
        """Parts that are won or lost apart: each walled-in group of known mines, and the rest."""
        walled = [
            group
            for group in self.groups
            if len(group.ways) == 1
            and self.grid.spread(group.cells) & self.undecided == group.cells
        ]
        others = [group for group in self.groups if group not in walled]
        left = self.left - sum(group.fewest for group in walled)
        rest = Layouts(self.grid, others, self.inland, left, self.safe, self.mines)
        regions = [Layouts(self.grid, [group], 0, group.fewest) for group in walled]
        return [*regions, rest] if rest.undecided else regions

    def listed(self) -> list[Cells]:
        """Every layout's mines among the undecided cells. Look at `count` first."""
        found = [(0, 0)]
        for group, later in zip(self.groups, self._completions[1:], strict=True):
            before, found = found, []
            for more, ways in enumerate(group.ways):
                if ways and (fitting := [each for each in before if later[each[1] + more]]):
                    layouts = group_layouts(group, group.fewest + more)
                    found += [(old | new, used + more) for old, used in fitting for new in layouts]
        inland = [1 << at for at in indices(self.inland)]
        return [
            sum(chosen, mines)
            for mines, used in found
            for chosen in combinations(inland, self._spare - used)
        ]

    @cached_property
    def _spare(self) -> int:
        return self.left - sum(group.fewest for group in self.groups)

    @cached_property
    def _completions(self) -> list[list[int]]:
        """The ways to finish from each group on, by the spare mines that earlier groups took."""
        inland, most = self.inland.bit_count(), sum(len(group.ways) - 1 for group in self.groups)
        table = [[_choose(inland, self._spare - used) for used in range(most + 1)]]
        for group in reversed(self.groups):
            later, ways = table[-1], group.ways
            most -= len(ways) - 1
            table.append([sum(map(mul, ways, later[used:])) for used in range(most + 1)])
        return table[::-1]


def arrangements(position: Position, safe: Cells = 0) -> int:
    """How many layouts leave these cells safe."""
    layouts = Layouts.of(position)
    return 0 if safe & layouts.mines else layouts.assuming(safe & layouts.undecided).count


@lru_cache(maxsize=4096)
def _choose(cells: int, mines: int) -> int:
    return comb(cells, mines) if mines >= 0 else 0
