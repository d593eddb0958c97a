"""The named patterns. Each finder reads clues from which the known mines are subtracted."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..grid import Cells
from ..protocol.coach import Pattern
from .logic import difference, overlapping
from .position import Clue


class Deduction(NamedTuple):
    pattern: Pattern
    clues: tuple[Clue, ...]
    safe: Cells
    mines: Cells


Finder = Callable[[list[Clue], int], Iterator[Deduction]]


def full(clues: list[Clue], stride: int) -> Iterator[Deduction]:
    for clue in clues:
        if clue.need == clue.cells.bit_count():
            yield Deduction("full", (clue,), 0, clue.cells)


def satisfied(clues: list[Clue], stride: int) -> Iterator[Deduction]:
    for clue in clues:
        if clue.need == 0:
            yield Deduction("satisfied", (clue,), clue.cells, 0)


def one_one(clues: list[Clue], stride: int) -> Iterator[Deduction]:
    for line, _ in _lines(clues, stride, (1, 1)):
        for inner, outer in (line, line[::-1]):
            if inner.cells != outer.cells and not inner.cells & ~outer.cells:
                yield Deduction("1-1", (inner, outer), outer.cells ^ inner.cells, 0)


def one_two_one(clues: list[Clue], stride: int) -> Iterator[Deduction]:
    for (first, two, last), along in _lines(clues, stride, (1, 2, 1)):
        if _faces_a_wall(two, along):
            mines = two.cells & (first.cells ^ last.cells)
            yield Deduction("1-2-1", (first, two, last), (first.cells | last.cells) ^ mines, mines)


def one_two_two_one(clues: list[Clue], stride: int) -> Iterator[Deduction]:
    for line, along in _lines(clues, stride, (1, 2, 2, 1)):
        first, second, third, last = line
        if _faces_a_wall(second, along) and third.cells == second.cells << along:
            mines = second.cells & third.cells
            yield Deduction("1-2-2-1", line, (first.cells | last.cells) ^ mines, mines)


def pair(clues: list[Clue], stride: int) -> Iterator[Deduction]:
    for low, high in overlapping(clues, stride):
        safe, mines = difference(low, high)
        if safe or mines:
            yield Deduction("pair", (low, high), safe, mines)


EASIEST_FIRST: tuple[Finder, ...] = (full, satisfied, one_one, one_two_one, one_two_two_one, pair)


def _lines(
    clues: list[Clue], stride: int, needs: tuple[int, ...]
) -> Iterator[tuple[tuple[Clue, ...], int]]:
    """Runs of adjacent numbers with these needs, across or down, and the step along each."""
    by_place = {clue.at: clue for clue in clues}
    for start in clues:
        for along in (1, stride) if start.need == needs[0] else ():
            places = range(start.at, start.at + along * len(needs), along)
            line = tuple(by_place[at] for at in places if at in by_place)
            if tuple(clue.need for clue in line) == needs:
                yield line, along


def _faces_a_wall(clue: Clue, along: int) -> bool:
    """Whether its cells are just three in a row, running the same way as the numbers."""
    first = clue.cells & -clue.cells
    return clue.cells == first | first << along | first << 2 * along
