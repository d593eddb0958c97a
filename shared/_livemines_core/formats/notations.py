"""Other programs' notations, each reduced to rows of plain signs."""

import re
from typing import NamedTuple
from unicodedata import normalize

from ..text import Text
from .rows import ambiguous_cell, refusal, stray_sign

_DIGIT_NAMES = "zero one two three four five six seven eight"
_SHORTCODES = {f":{name}:": str(digit) for digit, name in enumerate(_DIGIT_NAMES.split())} | {
    ":boom:": "💥",
    ":bomb:": "💣",
    ":white_large_square:": "⬜",
    ":triangular_flag_on_post:": "🚩",
}
# A byte-order mark, a zero-width space, what makes a digit a keycap, and a chat's code marks.
_NOISE = dict.fromkeys(map(ord, "\ufeff\u200b\ufe0f\u20e3`"))
_CODE_FENCE = re.compile(r"```(?:csv|json|te?xt|python)\b")
_EMOJI = str.maketrans("💣💥⬜❓🚩", "**##F")
_ARRAY_CODES = {"10": "#", "11": "F"}
_MINE_COUNT = re.compile(r"MINES?[:=]?([0-9]{1,9})|([0-9]{1,9})MINES?", re.IGNORECASE)

_MINE_FILE_HEADER = re.compile(r"([0-9]{1,5})x([0-9]{1,5})x([0-9]{1,9})")
_MINE_FILE_SIGNS = str.maketrans("HIMO", "##FF")

_BLOCKS = ("[real]", "[view]")
_METADATA = re.compile(r"(rows|columns|mines):([0-9]{1,9})", re.IGNORECASE)
# A lost game's exploded and shown mines were covered before its last click. `#` is a wrong flag.
_VIEW_SIGNS = str.maketrans("U?X@#⬜❓💥💣❌🚩", "####F####FF")
_VIEW_ROW = re.compile(r"[U?X@#F0-8]+")


class Drawing(NamedTuple):
    """Rows to read as a board, and as a position. Only a `.board` file has different ones."""

    board: list[str]
    position: list[str]
    mine_counts: set[int]


def clean_lines(text: str) -> list[str]:
    # NFKC also undoes full-width digits, and a word processor's ellipsis for three dots.
    plain = _CODE_FENCE.sub("", normalize("NFKC", text)).translate(_NOISE).replace("||", "")
    plain = re.sub(r":[a-z_]+:", lambda code: _SHORTCODES.get(code[0], code[0]), plain)
    return [stripped for line in plain.splitlines() if (stripped := line.strip()).strip(",;")]


def read_drawing(lines: list[str]) -> Drawing:
    packed = ["".join(line.split()) for line in lines]
    if any(line.lower() in _BLOCKS for line in packed):
        return _board_file(packed)
    if "Board:" in packed:
        rows = _rawvf_board(packed)
        return Drawing(rows, rows, set())
    if packed and (drawing := _mine_file(packed)):
        return drawing
    stated = [_MINE_COUNT.fullmatch(line) for line in packed]
    lines = [line for line, count in zip(lines, stated, strict=True) if not count]
    if lines and lines[0].startswith("["):
        lines = re.findall(r"\[([^\[\]]*)\]", " ".join(lines)) if _closed(lines) else lines
        rows = [_cells(at, re.findall(r"[^\s,]+", line)) for at, line in enumerate(lines, 1)]
    elif "10" in (codes := set(" ".join(lines).split())) and codes <= {*"012345678", *_ARRAY_CODES}:
        rows = [_cells(at, line.split()) for at, line in enumerate(lines, 1)]
    else:
        rows = [_plain_row(at, line) for at, line in enumerate(lines, 1)]
    return Drawing(rows, rows, {int(count[1] or count[2]) for count in stated if count})


def _closed(lines: list[str]) -> bool:
    """An array that was cut short must not be read as a smaller one."""
    text = "".join(lines)
    return text.count("[") == text.count("]") and not re.search(r"\][^\[\],;\s]", text)


def _plain_row(number: int, line: str) -> str:
    if re.search("[,;]", line):
        return _cells(number, [cell.strip() for cell in re.split("[,;]", line)])
    return "".join(line.split()).translate(_EMOJI)


def _cells(number: int, cells: list[str]) -> str:
    bare = [cell.strip("'\"").removesuffix(".0") for cell in cells]
    signs = [_ARRAY_CODES.get(cell, cell) for cell in bare]
    for sign in signs:
        if sign in ("-1", "9"):
            raise ambiguous_cell(number, sign)
        if not sign:
            raise refusal(
                Text(
                    "formats.blank_cell",
                    "Row {row} has an empty cell, which could be an open 0 or a covered cell.",
                    row=number,
                )
            )
        if len(sign) != 1:
            raise stray_sign(number, sign)
    return "".join(signs).translate(_EMOJI)


def _rawvf_board(lines: list[str]) -> list[str]:
    rows = lines[lines.index("Board:") + 1 :]
    return rows[: rows.index("Events:")] if "Events:" in rows else rows


def _mine_file(lines: list[str]) -> Drawing | None:
    """JSMinesweeper's `.mine`: WIDTHxHEIGHTxMINES, then the rows."""
    if not (header := _MINE_FILE_HEADER.fullmatch(lines[0])):
        return None
    width, height, mines = map(int, header.groups())
    rows = [line.translate(_MINE_FILE_SIGNS) for line in lines[1:]]
    if rows == lines[1:] and all(len(row) == len(lines[0]) for row in rows):
        if (width, height) != (len(lines[0]), len(rows)):
            return None
        raise refusal(
            Text(
                "formats.header_or_row",
                "{line} could be the width, height and mines of a .mine file, or a row with x for "
                "a covered cell. Write H for covered cells in the first case, and # in the second.",
                line=lines[0],
            )
        )
    _check_size(rows, width, height)
    return Drawing(rows, rows, {mines})


def _board_file(lines: list[str]) -> Drawing:
    """Metasweeper's `.board`: comments, `key: value` lines, and [real] and [view] blocks."""
    blocks: dict[str, list[str]] = {}
    stated: dict[str, int] = {}
    block = None
    for line in lines:
        if line.lower() in _BLOCKS:
            block = blocks[line.lower()] = []
        elif entry := _METADATA.fullmatch(line):
            stated[entry[1].lower()] = int(entry[2])
        elif block is not None and ":" not in line:
            is_view_row = _VIEW_ROW.fullmatch(line) and len(line) == stated.get(
                "columns", len(line)
            )
            if is_view_row or not line.startswith("#"):
                block.append(line)
    real = [row.translate(_EMOJI) for row in blocks.get("[real]", [])]
    view = [row.translate(_VIEW_SIGNS) for row in blocks.get("[view]", [])]
    for rows in filter(None, (real, view)):
        _check_size(rows, stated.get("columns", len(rows[0])), stated.get("rows", len(rows)))
    counts = {stated["mines"]} if "mines" in stated else set()
    if real:
        counts.add("".join(real).count("*"))
    return Drawing(real or view, view or real, counts)


def _check_size(rows: list[str], width: int, height: int) -> None:
    if len(rows) != height or any(len(row) != width for row in rows):
        raise refusal(
            Text(
                "formats.wrong_size",
                "The text says that the board is {width}×{height}, but its rows do not fit that.",
                width=width,
                height=height,
            )
        )
