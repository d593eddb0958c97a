"""Rows of signs, one sign for each cell, and whether they are a board or a position.

A board shows every mine. A position shows what a player sees.
"""

from collections.abc import Sequence

from ..layout import Layout
from ..levels import check_sides
from ..refusal import Refusal
from ..text import Text

_NUMBERS = set("12345678")
_COVERED = "#xX?"
_SIGNS = "*.012345678Ff" + _COVERED
_TO_BOARD = str.maketrans(dict.fromkeys("012345678", "."))
_TO_POSITION = str.maketrans(dict.fromkeys(_COVERED, "#") | {".": "0", "f": "F"})


def refusal(text: Text) -> Refusal:
    return Refusal("bad_message", text)


def check_rectangle(rows: Sequence[str]) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise refusal(
                Text(
                    "formats.ragged",
                    (
                        "Row {row} has {count} cell, but row 1 has {width}.",
                        "Row {row} has {count} cells, but row 1 has {width}.",
                    ),
                    row=number,
                    count=len(row),
                    width=len(rows[0]),
                )
            )
    check_sides(len(rows[0]), len(rows))


def board_of(rows: list[str]) -> Layout:
    signs = _checked_signs(rows)
    if "*" not in signs:
        if signs & set("xX") or ("#" in signs and not signs & _NUMBERS):
            raise _mine_or_covered(rows)
        if signs == {"0", "1"}:
            raise refusal(
                Text(
                    "formats.ones",
                    "Each 1 could be a mine, or an open cell beside a mine. Write * for a mine.",
                )
            )
        if signs - set(".0"):
            raise refusal(
                Text(
                    "formats.not_board",
                    "This is a position, which does not say where the mines are. "
                    "`livemines solve` explains positions.",
                )
            )
    layout = Layout.from_rows([row.translate(_TO_BOARD) for row in rows])
    if signs & _NUMBERS:
        _check_numbers(rows, layout)
    return layout


def position_of(rows: list[str]) -> list[str]:
    signs = _checked_signs(rows)
    if "*" in signs:
        raise not_a_position()
    if "." in signs:
        if not signs & _NUMBERS and signs & set("#xX"):
            raise _mine_or_covered(rows)
        if not signs & set("xX?"):
            _check_dots(rows, signs)
    return [row.translate(_TO_POSITION) for row in rows]


def not_a_position() -> Refusal:
    return refusal(
        Text(
            "formats.not_position",
            "This is a board with every mine shown, not a position. Play it with “Load a board”.",
        )
    )


def ambiguous_cell(row: int, sign: str) -> Refusal:
    return refusal(
        Text(
            "formats.mine_or_covered",
            "Row {row} has {sign}, which could be a mine on a board or a covered cell in a "
            "position. Write a board with * and . only, and a position with #, F and 0 to 8.",
            row=row,
            sign=repr(sign),
        )
    )


def stray_sign(row: int, sign: str) -> Refusal:
    return refusal(
        Text(
            "formats.stray",
            "Row {row} has {sign}. A board has * (mine) and . (safe). "
            "A position has # (covered), F (flag) and 0 to 8.",
            row=row,
            sign=repr(sign[:20]),
        )
    )


def _checked_signs(rows: list[str]) -> set[str]:
    for number, row in enumerate(rows, 1):
        if stray := row.strip(_SIGNS):
            raise stray_sign(number, stray[0])
    check_rectangle(rows)
    signs = set("".join(rows))
    if "*" in signs and signs & set(_COVERED + "Ff"):
        row_number, sign = _first(rows, _COVERED + "Ff")
        raise refusal(
            Text(
                "formats.mixed",
                "Row {row} has {sign}, as in a position, but the text also has mines, as on a "
                "board. Write a board with * and . only, and a position with #, F and 0 to 8.",
                row=row_number,
                sign=repr(sign),
            )
        )
    return signs


def _first(rows: list[str], signs: str) -> tuple[int, str]:
    return next((at, sign) for at, row in enumerate(rows, 1) for sign in row if sign in signs)


def _mine_or_covered(rows: list[str]) -> Refusal:
    return ambiguous_cell(*_first(rows, "#xX"))


def _check_dots(rows: list[str], signs: set[str]) -> None:
    """Some programs write a dot for 0, and others for a covered cell.

    Dots are 0s if covered cells have their own sign and no dot touches one, as after a flood.
    """
    for y, row in enumerate(rows):
        for x in (x for x, sign in enumerate(row) if sign == "."):
            around = (near[max(x - 1, 0) : x + 2] for near in rows[max(y - 1, 0) : y + 2])
            if "#" not in signs or "#" in "".join(around):
                raise refusal(
                    Text(
                        "formats.dot",
                        "Row {row} has '.', which could be an open 0 or a covered cell. "
                        "Write 0 for the first and # for the second.",
                        row=y + 1,
                    )
                )


def _check_numbers(rows: list[str], layout: Layout) -> None:
    """A wrong number means that a mine was lost in copying, or that * means something else."""
    for y, (row, digits) in enumerate(zip(rows, layout.grid.rows(layout.digits), strict=True)):
        for x, (sign, digit) in enumerate(zip(row, digits, strict=True)):
            if sign.isdigit() and sign != digit:
                raise refusal(
                    Text(
                        "formats.wrong_number",
                        (
                            "The {number} at row {row}, column {column} touches {count} mine.",
                            "The {number} at row {row}, column {column} touches {count} mines.",
                        ),
                        number=int(sign),
                        row=y + 1,
                        column=x + 1,
                        count=int(digit),
                    )
                )
