"""MBF board files: width, height, a two-byte mine count, then an (x, y) pair for each mine."""

from ..layout import Layout
from ..levels import check_sides
from ..refusal import Refusal

_HEAD = 4


def write_mbf(layout: Layout) -> bytes:
    width, height, mines = layout.size
    pairs = bytes(number for point in layout.grid.points(layout.mines) for number in point)
    return bytes((width, height)) + mines.to_bytes(2) + pairs


def read_mbf(content: bytes) -> Layout:
    if len(content) < _HEAD:
        raise _damaged(f"it has {len(content)} bytes, and its header alone takes {_HEAD}")
    width, height, mines = content[0], content[1], int.from_bytes(content[2:_HEAD])
    if len(content) != (expected := _HEAD + 2 * mines):
        raise _damaged(f"{mines} mines take {expected} bytes, but it has {len(content)}")
    check_sides(width, height)
    rows = [["."] * width for _ in range(height)]
    for x, y in zip(content[_HEAD::2], content[_HEAD + 1 :: 2], strict=True):
        if x >= width or y >= height:
            raise _damaged(f"the mine at ({x}, {y}) is outside its {width}×{height} board")
        if rows[y][x] == "*":
            raise _damaged(f"it lists the mine at ({x}, {y}) twice")
        rows[y][x] = "*"
    return Layout.from_rows(["".join(row) for row in rows])


def _damaged(fault: str) -> Refusal:
    return Refusal("bad_message", f"This is not a sound MBF file: {fault}.")
