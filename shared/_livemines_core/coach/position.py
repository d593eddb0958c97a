"""A board as the player sees it, and the clues that its numbers give."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from ..formats.rows import check_rectangle
from ..grid import Cells, Grid, grid_of, indices
from ..refusal import Refusal
from ..text import Text
from .sentences import place

_CHARACTERS = "#F012345678"
_COVERED = str.maketrans(_CHARACTERS, "11000000000")
_FLAGGED = str.maketrans(_CHARACTERS, "01000000000")
_NUMBERED = str.maketrans(_CHARACTERS, "00011111111")


class Clue(NamedTuple):
    """The number at bit `at` says that `need` of `cells` are mines."""

    at: int
    cells: Cells
    need: int


class Position(NamedTuple):
    grid: Grid
    total: int  # Mines on the whole board.
    characters: str  # By bit number.
    covered: Cells  # Flagged cells included: a flag proves nothing.
    flags: Cells
    clues: list[Clue]

    @classmethod
    def read(cls, rows: Sequence[str], total: int) -> Self:
        _check_rows(rows)
        grid = grid_of(len(rows[0]), len(rows))
        characters = "0".join(rows)
        covered, flags, numbered = (
            int(characters.translate(table)[::-1], 2) for table in (_COVERED, _FLAGGED, _NUMBERED)
        )
        if not 0 <= total <= covered.bit_count():
            raise wrong_total(total)
        clues = [
            Clue(at, grid.spread(1 << at) & covered, int(characters[at]))
            for at in indices((grid.spread(covered) | numbered) ^ covered)
        ]
        position = cls(grid, total, characters, covered, flags, clues)
        for at, cells, need in clues:
            if need > cells.bit_count():
                raise Refusal(
                    "bad_message",
                    Text(
                        "coach.impossible.number",
                        "This position is impossible: the {number} at row {row}, column {column} "
                        "has too few covered neighbours.",
                        number=need,
                        **place(position.point(at)),
                    ),
                )
        return position

    def point(self, at: int) -> tuple[int, int]:
        return at % self.grid.stride, at // self.grid.stride

    def distance(self, at: int, point: tuple[int, int]) -> int:
        x, y = self.point(at)
        return (x - point[0]) ** 2 + (y - point[1]) ** 2


def reduced(clues: Iterable[Clue], safe: Cells, mines: Cells) -> list[Clue]:
    """The clues without the settled cells. A violated clue is kept, so that callers detect it."""
    settled, left = safe | mines, []
    for clue in clues:
        at, cells, need = clue
        if cells & settled:
            clue = Clue(at, cells & ~settled, need - (cells & mines).bit_count())
        if clue.cells or clue.need:
            left.append(clue)
    return left


def union(sets: Iterable[Cells]) -> Cells:
    cells = 0
    for more in sets:
        cells |= more
    return cells


def wrong_total(total: int) -> Refusal:
    text = Text(
        "coach.impossible.total",
        (
            "This position is impossible: it does not fit a total of {count} mine.",
            "This position is impossible: it does not fit a total of {count} mines.",
        ),
        count=total,
    )
    return Refusal("bad_message", text)


def _check_rows(rows: Sequence[str]) -> None:
    if not rows:
        raise Refusal("bad_message", Text("coach.no_rows", "The board has no rows."))
    for number, row in enumerate(rows, 1):
        if stray := row.strip(_CHARACTERS):
            text = Text(
                "coach.stray",
                "Row {row} has {sign}: "
                "use # for a covered cell, F for a flag and 0 to 8 for an open cell.",
                row=number,
                sign=repr(stray[0]),
            )
            raise Refusal("bad_message", text)
    check_rectangle(rows)
