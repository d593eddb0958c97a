"""The safe cells that a player sees at a glance, for the whole board at once.

Most moves are of this kind, and reading every clue for them would cost fifty times as much. Each
cell is a hexadecimal digit of one integer, so that a few shifts add up all their neighbours.
"""

from collections.abc import Sequence

from ..grid import Cells

_CHARACTERS = "#F 012345678"
_COVERED = str.maketrans(_CHARACTERS, "110000000000")
_OPEN = str.maketrans(_CHARACTERS, "000111111111")
_NUMBERS = str.maketrans(_CHARACTERS, "000012345678")


def safe_at_a_glance(rows: Sequence[str]) -> Cells:
    """The other neighbours of each number that the mines of `full` numbers satisfy."""
    text, down = " ".join(rows)[::-1], 4 * (len(rows[0]) + 1)
    covered, opened, numbers = (int(text.translate(to), 16) for to in (_COVERED, _OPEN, _NUMBERS))

    def around(cells: int) -> int:
        row = cells + (cells << 4) + (cells >> 4)
        return row + (row << down) + (row >> down)

    def beside_numbers_met_by(cells: int) -> int:
        return covered & _nonzero(around(opened & ~_nonzero(around(cells) ^ numbers)))

    mines = beside_numbers_met_by(covered)
    return int(f"{beside_numbers_met_by(mines) & ~mines:x}", 2)


def _nonzero(digits: int) -> int:
    """Sets the lowest bit of each digit that is not 0. The other bits mean nothing."""
    digits |= digits >> 1
    return digits | digits >> 2
