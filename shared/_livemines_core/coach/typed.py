"""A position as people type it, and the advice on it as a picture in text."""

import re
from unicodedata import normalize

from ..formats.board_text import text_rows
from ..levels import LEVELS
from ..protocol.coach import Advice
from ..refusal import Refusal
from .position import Position, place

_MINE_COUNT = re.compile(r"MINES?[:=]?([0-9]{1,9})|([0-9]{1,9})MINES?")
_LEGEND = {
    "[": "[ ] the reason",
    "S": "S safe",
    "*": "* mine",
    "?": "? the best guess",
}


def read_position(text: str, mines: int | None) -> tuple[list[str], int]:
    """The rows and the mine count: the one given, else a line's, else that of the level."""
    rows = []
    counts = set()
    for row in text_rows(normalize("NFKC", text)):
        if stated := _MINE_COUNT.fullmatch(row.upper()):
            counts.add(int(stated[1] or stated[2]))
        else:
            rows.append(row.replace("f", "F"))
    if not rows:
        raise Refusal(
            "bad_message", "There is no board: type rows of # (covered), F (flag) and 0 to 8."
        )
    grid = Position.read(rows, 0).grid
    if mines is not None:
        return rows, mines
    if len(counts) > 1:
        raise Refusal("bad_message", f"The text gives several mine counts: {sorted(counts)}.")
    counts = counts or {m for w, h, m in LEVELS.values() if (w, h) == (grid.width, grid.height)}
    if not counts:
        raise Refusal(
            "bad_message",
            f"How many mines has this {grid.width}×{grid.height} board in all? "
            "Give --mines, or add a line such as 'mines: 10'.",
        )
    return rows, counts.pop()


def picture(rows: list[str], mines: int, advice: Advice) -> str:
    cells = [[f" {character} " for character in row] for row in rows]
    reason = advice.reason
    marks = {"*": advice.mines, "?": [advice.guess.cell] if advice.guess else []}
    if reason:
        marks = {"*": reason.known + reason.mines, "S": reason.safe}
        for x, y in reason.numbers:
            cells[y][x] = f"[{rows[y][x]}]"
    for mark, points in marks.items():
        for x, y in points:
            cells[y][x] = f" {mark} "

    board = [f"{y:>3}  " + "".join(row).rstrip() for y, row in enumerate(cells, 1)]
    drawn = "".join(board)
    lines = [
        "    " + "".join(f"{x:>3}" for x in range(1, len(rows[0]) + 1)),
        *board,
        "",
        "   ".join([f"mines: {mines}", *(key for sign, key in _LEGEND.items() if sign in drawn)]),
        "",
        advice.verdict,
        f"{advice.pattern}: {advice.text}",
    ]
    if reason:
        lines.append("Safe: " + "; ".join(map(place, reason.safe)) + ".")
        if more := len(advice.safe) - len(reason.safe):
            lines.append(f"Other cells that are certainly safe: {more}.")
    return "\n".join(lines)
