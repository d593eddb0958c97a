"""MBF board files: width, height, a two-byte mine count, then an (x, y) pair for each mine."""

from ..layout import Layout
from ..levels import check_sides
from ..text import Text
from .replay_detection import replay_format
from .rows import refusal

_HEAD = 4


def write_mbf(layout: Layout) -> bytes:
    width, height, mines = layout.size
    pairs = bytes(number for point in layout.grid.points(layout.mines) for number in point)
    return bytes((width, height)) + mines.to_bytes(2) + pairs


def has_mbf_length(content: bytes) -> bool:
    return len(content) == _HEAD + 2 * int.from_bytes(content[2:_HEAD])


def read_mbf(content: bytes) -> Layout:
    if name := replay_format(content):
        raise refusal(
            Text(
                "formats.replay",
                "This is a replay ({format}), not a board.",
                format=name,
            )
        )
    if len(content) < _HEAD:
        raise refusal(
            Text(
                "formats.mbf.short", "This is not a sound MBF file: it is shorter than its header."
            )
        )
    width, height, mines = content[0], content[1], int.from_bytes(content[2:_HEAD])
    if not has_mbf_length(content):
        raise refusal(
            Text(
                "formats.mbf.length",
                (
                    "This is not a sound MBF file: "
                    "{count} mine takes {expected} bytes, but it has {found}.",
                    "This is not a sound MBF file: "
                    "{count} mines take {expected} bytes, but it has {found}.",
                ),
                count=mines,
                expected=_HEAD + 2 * mines,
                found=len(content),
            )
        )
    check_sides(width, height)
    rows = [["."] * width for _ in range(height)]
    for x, y in zip(content[_HEAD::2], content[_HEAD + 1 :: 2], strict=True):
        if x >= width or y >= height:
            raise refusal(
                Text(
                    "formats.mbf.outside",
                    "This is not a sound MBF file: "
                    "the mine at ({x}, {y}) is outside its {width}×{height} board.",
                    x=x,
                    y=y,
                    width=width,
                    height=height,
                )
            )
        if rows[y][x] == "*":
            raise refusal(
                Text(
                    "formats.mbf.twice",
                    "This is not a sound MBF file: it lists the mine at ({x}, {y}) twice.",
                    x=x,
                    y=y,
                )
            )
        rows[y][x] = "*"
    return Layout.from_rows(["".join(row) for row in rows])
