"""MVF files of Minesweeper Clone 2006 and 2007, which ms_toollib 1.5.20 does not read.

The format has no document. Its facts are from `mvf_video.rs` in eee555/ms-toollib, which credits
the rawvf project. Four texts, each after its length, name the program. Then come the figures,
the mines counted from 1, the player's name, a key, and a sample of the mouse in every six bytes.
"""

import struct
from collections.abc import Iterator
from io import BytesIO
from math import cos, sin, sqrt
from typing import NamedTuple

from ..pointer import LEFT, MIDDLE, RIGHT

CELL_PIXELS = 16

_PROGRAM = b"\x11Minesweeper Clone\x092004-"
_BEFORE_TIME = 12  # Three unknown bytes, the date and time of day, the level and the mode.
_SAMPLE_BYTES = 6
_MARGIN_PIXELS = 32
_BUTTONS = RIGHT, MIDDLE, LEFT


class MouseSample(NamedTuple):
    ms: int
    x: int  # In pixels from the board's corner, so it may be negative.
    y: int
    held: int


class CloneGame(NamedTuple):
    rows: list[str]
    time_ms: int
    player: bytes
    mouse: list[MouseSample]


def is_late_clone(content: bytes) -> bool:
    return content.startswith((_PROGRAM + b"2006", _PROGRAM + b"2007"))


def read_clone(content: bytes) -> CloneGame:
    """Raises `ValueError` for a damaged file."""
    file = BytesIO(content)

    def take(count: int) -> bytes:
        if len(part := file.read(count)) < count:
            raise ValueError("The file is cut short.")
        return part

    def number(count: int) -> int:
        return int.from_bytes(take(count))

    for _ in range(4):
        take(number(1))
    take(_BEFORE_TIME)
    time_ms, _question_marks, width, height = number(3), number(1), number(1), number(1)
    mines = set(struct.iter_unpack("BB", take(2 * number(2))))
    if not all(0 < x <= width and 0 < y <= height for x, y in mines):
        raise ValueError("A mine is off the board.")
    rows = ["".join(".*"[(x + 1, y + 1) in mines] for x in range(width)) for y in range(height)]
    player, key = take(number(1)), number(2)
    return CloneGame(rows, time_ms, player, list(_samples(take(_SAMPLE_BYTES * number(3)), key)))


def _samples(scrambled: bytes, key: int) -> Iterator[MouseSample]:
    """From its lowest bit, a sample has three buttons, y and x in 11 bits each, and ms in 22."""
    places = _places(key)
    for start in range(0, len(scrambled), _SAMPLE_BYTES):
        stored = int.from_bytes(scrambled[start : start + _SAMPLE_BYTES], "little")
        bits = sum((stored >> place & 1) << at for at, place in enumerate(places))
        held = sum(button for at, button in enumerate(_BUTTONS) if bits >> at & 1)
        y, x = ((bits >> at) % 2**11 - _MARGIN_PIXELS for at in (3, 14))
        yield MouseSample((bits >> 25) % 2**22, x, y, held)


def _places(key: int) -> list[int]:
    """Where each bit is stored: the order that sorts 48 digits made from the key."""
    low, high = sqrt(key), sqrt(key + 1000)
    third, fourth = sqrt(low + 1000), sqrt(high + 1000)
    waves = (
        cos(third + 1000),
        sin(sqrt(high)),
        cos(third),
        sin(sqrt(low) + 1000),
        cos(fourth),
        sin(fourth),
    )
    digits = "".join(f"{round(abs(wave) * 1e8):08}"[:8] for wave in waves)
    return sorted(range(len(digits)), key=digits.__getitem__)
