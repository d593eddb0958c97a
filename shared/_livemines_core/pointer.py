"""The path of a player's pointer. `pack` gives a stored format."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple, TypeAlias

import msgpack

UNITS = 16  # To a cell's side, like the pixels of the classic game.
LEFT, RIGHT, MIDDLE, TOUCH = 1, 2, 4, 8  # A finger is TOUCH, with LEFT while it is down.

Step: TypeAlias = tuple[int, int, int, int]
"""A sample whose time and place are differences from the one before. The first is from zero."""


class Sample(NamedTuple):
    ms: int  # On the game's own clock.
    x: int
    y: int
    buttons: int  # Those that are held. A press or a release is a change in them.

    @property
    def cell(self) -> tuple[int, int]:
        return self.x // UNITS, self.y // UNITS


def steps_of(path: Sequence[Sample]) -> list[Step]:
    pairs = pairwise((Sample(0, 0, 0, 0), *path))
    return [(b.ms - a.ms, b.x - a.x, b.y - a.y, b.buttons) for a, b in pairs]


def samples_of(steps: Iterable[Step]) -> Iterator[Sample]:
    ms = x = y = 0
    for waited, across, down, buttons in steps:
        ms, x, y = ms + waited, x + across, y + down
        yield Sample(ms, x, y, buttons)


def joined(batches: Iterable[Iterable[Step]], width: int, height: int, end_ms: int) -> list[Sample]:
    """One path that runs forward in time, from 0 to the game's end, on the board or at its rim.

    Batches overlap after a pause, or when they come from two tabs. The earlier one wins.
    """
    path: list[Sample] = []
    for batch in batches:
        for ms, x, y, buttons in samples_of(batch):
            if ms > end_ms:
                break
            if path and max(ms, 0) < path[-1].ms:
                continue
            if ms < 0:  # Before the clock started, only the last place matters.
                path.clear()
            x, y = min(max(x, -1), width * UNITS), min(max(y, -1), height * UNITS)
            path.append(Sample(max(ms, 0), x, y, buttons))
    return path


def length_in_cells(path: Sequence[Sample]) -> float:
    return sum(dist(a[1:3], b[1:3]) for a, b in pairwise(path)) / UNITS


def pack(path: Sequence[Sample]) -> bytes:
    """By column, since like numbers side by side compress best."""
    return zlib.compress(msgpack.packb(list(zip(*steps_of(path), strict=True))))


def unpack(packed: bytes) -> list[Step]:
    return list(zip(*msgpack.unpackb(zlib.decompress(packed)), strict=True))
