"""A position as people type it, and the advice on it as a picture in text."""

from ..formats.board_text import Contents
from ..levels import LEVELS
from ..protocol.coach import Advice
from ..refusal import Refusal
from ..text import Text
from .position import Position

_LEGEND = {
    "[": "[ ] the reason",
    "(": "( ) proves a mine",
    "S": "S safe",
    "*": "* mine",
    "?": "? the best guess",
}


def position_in(contents: Contents, mines: int | None) -> tuple[list[str], int]:
    """The rows and the mine count: the one given, else the text's, else that of the level."""
    rows = contents.position()
    grid = Position.read(rows, 0).grid
    if mines is not None:
        return rows, mines
    if len(counts := contents.mine_counts) > 1:
        text = Text(
            "coach.typed.counts",
            "The text gives several mine counts: {counts}.",
            counts=", ".join(map(str, sorted(counts))),
        )
        raise Refusal("bad_message", text)
    counts = counts or {m for w, h, m in LEVELS.values() if (w, h) == (grid.width, grid.height)}
    if not counts:
        text = Text(
            "coach.typed.no_count",
            "How many mines has this {width}×{height} board in all? "
            "Give --mines, or add a line such as 'mines: 10'.",
            width=grid.width,
            height=grid.height,
        )
        raise Refusal("bad_message", text)
    return rows, min(counts)


def picture(rows: list[str], mines: int, advice: Advice) -> str:
    cells = [[f" {character} " for character in row] for row in rows]
    reason = advice.reason
    marks = {"*": advice.mines, "?": [advice.guess.cell] if advice.guess else []}
    if reason:
        marks = {"*": reason.known + reason.mines, "S": reason.safe}
        for x, y in reason.premises or ():
            cells[y][x] = f"({rows[y][x]})"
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
        places = (f"row {y + 1}, column {x + 1}" for x, y in reason.safe)
        lines.append(f"Safe: {'; '.join(places)}.")
        if more := len(advice.safe) - len(reason.safe):
            lines.append(f"Other cells that are certainly safe: {more}.")
    return "\n".join(lines)
