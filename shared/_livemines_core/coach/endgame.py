"""Playing every line, where few layouts are left."""

from fractions import Fraction
from operator import itemgetter
from typing import NamedTuple

from ..grid import Cells, indices
from .counting import Layouts
from .groups import TooCostly

_MOST_LAYOUTS = 2500
_MOST_CELLS = 100
_MOST_STEPS = 300_000


class _Cell(NamedTuple):
    """Each of these is a set of layouts, with a bit for each."""

    safe: int
    numbers: list[int]  # One set for each number that the cell can show.


class Endgame:
    """Raises `TooCostly` when there are too many lines."""

    def __init__(self, layouts: Layouts) -> None:
        if layouts.count > _MOST_LAYOUTS or layouts.undecided.bit_count() > _MOST_CELLS:
            raise TooCostly
        self._count, self._all = layouts.count, (1 << layouts.count) - 1
        self._known: dict[int, tuple[int, bool]] = {}
        self._steps = 0
        listed = layouts.listed()
        mined = {
            at: int("".join(["1" if mines & cell else "0" for mines in listed]), 2)
            for at, cell in ((at, 1 << at) for at in indices(layouts.undecided))
        }
        self._cells: dict[int, _Cell] = {}
        for at in mined:
            numbers = [safe := self._all ^ mined[at]]
            for other in indices(layouts.grid.spread(1 << at) & layouts.undecided):
                numbers = [
                    same & ~mined[other] | fewer & mined[other]
                    for same, fewer in zip([*numbers, 0], [0, *numbers], strict=True)
                ]
            self._cells[at] = _Cell(safe, [number for number in numbers if number])

    def best(self) -> tuple[int, Fraction]:
        """The safest of the cells that win most, and its chance to win."""
        cells = list(self._cells.values())
        best = most = 0
        for at, cell in sorted(self._cells.items(), key=lambda each: -each[1].safe.bit_count()):
            if (wins := self._wins(cell.safe, cells, most)) > most:
                best, most = at, wins
        return best, Fraction(most, self._count)

    def chance(self, opened: Cells) -> Fraction:
        """Of winning, by opening these cells and then playing best."""
        survived, self._steps = self._all, 0
        for at in indices(opened):
            survived &= self._cells[at].safe
        return Fraction(self._wins(survived, list(self._cells.values()), 0), self._count)

    def _wins(self, layouts: int, cells: list[_Cell], to_beat: int) -> int:
        """In how many of the layouts best play wins. Up to `to_beat`, only an upper bound."""
        count = layouts.bit_count()
        if count <= 1 or count <= to_beat:
            return count
        wins, exact = self._known.get(layouts, (count, False))
        if exact or wins <= to_beat:
            return wins
        self._steps += len(cells)
        if self._steps > _MOST_STEPS:
            raise TooCostly

        outcomes, risky = [layouts], []
        for cell in cells:
            safe = layouts & cell.safe
            if safe == layouts:
                outcomes = [part for old in outcomes for new in cell.numbers if (part := old & new)]
            elif safe:
                risky.append(cell)
        if len(outcomes) == 1:
            wins = self._wins_by_guessing(layouts, risky, to_beat)
        else:
            wins = count
            for outcome in outcomes:
                others = wins - outcome.bit_count()
                wins = others + self._wins(outcome, risky, to_beat - others)
                if wins <= to_beat:
                    break
        self._known[layouts] = wins, wins > to_beat
        return wins

    def _wins_by_guessing(self, layouts: int, cells: list[_Cell], to_beat: int) -> int:
        most = max(to_beat, 1)
        guesses = [((layouts & cell.safe).bit_count(), cell) for cell in cells]
        guesses.sort(key=itemgetter(0), reverse=True)
        for survivals, cell in guesses:
            if survivals <= most:
                break
            safe = layouts & cell.safe
            for number in cell.numbers:
                if shown := safe & number:
                    # A cell that can show only one number tells nothing, so it can wait.
                    if shown != safe:
                        most = max(most, self._wins(safe, cells, most))
                    break
        return most
