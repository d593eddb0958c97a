"""Counting the ways to satisfy one group of clues that share cells.

Cells that the same clues touch form a box, and boxes are filled one after another. Two ways that
leave each clue with the same need are counted as one from there on, which keeps a long rim cheap.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from ..grid import Cells, indices
from ..refusal import Refusal
from ..text import Text
from .position import Clue, union

_MOST_STEPS = 400_000
_FIELD = 5  # Each clue's need takes four bits of one integer, and a fifth catches a borrow.


class TooCostly(Refusal):
    """The work passed its bound, which is in steps so that it is the same on every machine."""

    def __init__(self) -> None:
        text = Text("coach.too_many_steps", "This position is too costly to count.")
        super().__init__("unavailable", text)


class Group(NamedTuple):
    clues: tuple[Clue, ...]
    cells: Cells
    fewest: int
    ways: list[int]  # With `fewest` mines, with one more, and so on. Empty on a contradiction.
    boxes: list[tuple[Cells, list[int]]]  # Those of `ways` with a mine in any one cell of the box.
    steps: int


class _Box(NamedTuple):
    cells: Cells
    before: dict[int, int]  # The ways to reach each set of needs, a digit for each count of mines.
    fillings: list[tuple[int, int, int]]  # The needs before, the mines put in, the needs after.


def split(clues: list[Clue]) -> Iterator[tuple[Clue, ...]]:
    """The groups that share no cell with each other."""
    while clues:
        cells, before = clues[0].cells, 0
        while cells != before:
            before = cells
            for clue in clues:
                if clue.cells & cells:
                    cells |= clue.cells
        yield tuple(clue for clue in clues if clue.cells & cells)
        clues = [clue for clue in clues if not clue.cells & cells]


@lru_cache(maxsize=2048)  # The positions of one game share most of their groups.
def count_group(clues: tuple[Clue, ...]) -> Group:
    cells = union(clue.cells for clue in clues)
    digit = cells.bit_count() + 1
    boxes, ways, steps = _fill(clues, digit)
    if not ways:
        return Group(clues, cells, 0, [], [], steps)
    fewest = ((ways & -ways).bit_length() - 1) // digit
    shifts, mask = range(fewest * digit, ways.bit_length(), digit), (1 << digit) - 1
    tallies = []
    after = {0: 1}
    for box in reversed(boxes):
        size, mined = box.cells.bit_count(), 0
        onward: dict[int, int] = {}
        for needs, mines, left in box.fillings:
            if left in after:
                rest = after[left] * comb(size, mines) << mines * digit
                onward[needs] = onward.get(needs, 0) + rest
                if mines:
                    mined += box.before[needs] * rest * mines
        mined //= size
        tallies.append((box.cells, [mined >> shift & mask for shift in shifts]))
        after = onward
    return Group(clues, cells, fewest, [ways >> shift & mask for shift in shifts], tallies, steps)


def group_layouts(group: Group, mines: int) -> list[Cells]:
    """Every way to satisfy the group with so many mines."""
    digit = group.cells.bit_count() + 1
    found = {(0, mines): [0]}
    for box in reversed(_fill(group.clues, digit)[0]):
        cells = [1 << at for at in indices(box.cells)]
        later, found = found, {}
        for (reached, missing), layouts in later.items():
            for needs, placed, left in box.fillings:
                earlier = missing - placed
                if left != reached or earlier < 0:
                    continue
                if box.before[needs] >> earlier * digit & (1 << digit) - 1:
                    found.setdefault((needs, earlier), []).extend(
                        sum(chosen, layout)
                        for chosen in combinations(cells, placed)
                        for layout in layouts
                    )
    return [layout for layouts in found.values() for layout in layouts]


def _fill(clues: tuple[Clue, ...], digit: int) -> tuple[list[_Box], int, int]:
    """The boxes in order, the ways to satisfy every clue, and the steps that it took."""
    touching: dict[Cells, int] = {}
    needs = room = guards = 0
    for place, (_, cells, need) in enumerate(_along_the_rim(clues)):
        one = 1 << place * _FIELD
        needs, room, guards = needs + need * one, room + cells.bit_count() * one, guards + 16 * one
        while cells:
            cell = cells & -cells
            touching[cell] = touching.get(cell, 0) + one
            cells ^= cell
    alike: dict[int, Cells] = {}
    for cell, ones in touching.items():
        alike[ones] = alike.get(ones, 0) | cell

    boxes, ways, steps = [], {needs: 1}, len(touching)
    weight = 1 + digit * digit // 4000  # A long rim's counts are long numbers.
    for ones, cells in alike.items():
        size = cells.bit_count()
        room -= size * ones
        box = _Box(cells, ways, [])
        ways = {}
        for needs, count in box.before.items():
            for mines in range(size + 1):
                left = needs - mines * ones
                if (left + guards) & guards != guards:
                    break
                if (room + guards - left) & guards == guards:
                    ways[left] = ways.get(left, 0) + (count * comb(size, mines) << mines * digit)
                    box.fillings.append((needs, mines, left))
        boxes.append(box)
        steps += len(box.fillings) * weight
        if steps > _MOST_STEPS:
            raise TooCostly
    return boxes, ways.get(0, 0), steps


def _along_the_rim(clues: tuple[Clue, ...]) -> Iterator[Clue]:
    """Next comes the clue that adds the fewest cells, so that few are half met at any time."""
    waiting, clue, unseen = list(clues), clues[0], -1
    while True:
        yield clue
        waiting.remove(clue)
        if not waiting:
            return
        unseen &= ~clue.cells
        fewest = 9
        for other in waiting:
            new = other.cells & unseen
            if new != other.cells and new.bit_count() < fewest:
                clue, fewest = other, new.bit_count()
