"""Where the mines are, and what follows from that alone."""

from collections.abc import Sequence
from typing import Self

from .grid import Cells, Grid, grid_of
from .levels import Size, check_sides
from .refusal import Refusal
from .text import Text

_BITS_TO_PICTURE = str.maketrans("10", "*.")
_PICTURE_TO_BITS = str.maketrans("*.", "10")


class Layout:
    __slots__ = ("blanks", "digits", "grid", "mines", "safe")

    def __init__(self, grid: Grid, mines: Cells) -> None:
        self.grid = grid
        self.mines = mines
        self.safe = grid.everything ^ mines
        self.blanks = grid.everything ^ grid.spread(mines)
        self.digits = _count_neighbours(grid, mines)

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Self:
        """Read rows of `*` and `.`, refusing anything that is not a playable board."""
        if not rows:
            raise Refusal("bad_message", Text("layout.no_rows", "The layout has no rows."))
        width = len(rows[0])
        check_sides(width, len(rows))
        for number, row in enumerate(rows, 1):
            if stray := row.strip("*."):
                raise Refusal(
                    "bad_message",
                    Text(
                        "layout.stray",
                        "Row {row} of the layout has '{character}': "
                        "use * for a mine and . for a safe cell.",
                        row=number,
                        character=stray[0],
                    ),
                )
            if len(row) != width:
                raise Refusal(
                    "bad_message",
                    Text(
                        "layout.ragged",
                        "Row {row} of the layout has {cells} cells, but row 1 has {width}.",
                        row=number,
                        cells=len(row),
                        width=width,
                    ),
                )
        mines = int(".".join(rows).translate(_PICTURE_TO_BITS)[::-1], 2)
        layout = cls(grid_of(width, len(rows)), mines)
        if not layout.mines or not layout.safe:
            raise Refusal(
                "bad_message",
                Text("layout.trivial", "A layout needs at least one mine and one safe cell."),
            )
        return layout

    @classmethod
    def from_bitmap(cls, grid: Grid, bitmap: bytes) -> Self:
        return cls(grid, int.from_bytes(bitmap, "little"))

    def bitmap(self) -> bytes:
        return self.mines.to_bytes((self.mines.bit_length() + 7) // 8, "little")

    def rows(self) -> list[str]:
        return self.grid.rows(self.grid.marks(self.mines).translate(_BITS_TO_PICTURE))

    def numbers(self) -> list[list[int]]:
        """Each cell's digit by row, with -1 for a mine, as ms_toollib takes a board."""
        numbers = [list(map(int, row)) for row in self.grid.rows(self.digits)]
        for x, y in self.grid.points(self.mines):
            numbers[y][x] = -1
        return numbers

    @property
    def size(self) -> Size:
        return Size(self.grid.width, self.grid.height, self.mines.bit_count())

    def flood(self, seeds: Cells, covered: Cells) -> Cells:
        """All that opens with the seeds, moving only through `covered`."""
        opened = rim = seeds
        while blanks := rim & self.blanks:
            covered ^= rim
            rim = self.grid.spread(blanks) & covered
            opened |= rim
        return opened


def _count_neighbours(grid: Grid, mines: Cells) -> str:
    """The digit of each safe cell, by bit number."""
    # Read as hexadecimal, each bit gets a digit of its own, and nine of them cannot carry.
    wide = int(f"{mines:b}", 16)
    row = wide + (wide << 4) + (wide >> 4)
    total = row + (row << 4 * grid.stride) + (row >> 4 * grid.stride)
    return f"{total:0{grid.stride * grid.height}x}"[::-1]
