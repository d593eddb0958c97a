"""The path of a player's pointer. `pack` gives a stored format."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist
from operator import sub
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
    path: list[tuple[int, int, int, int]] = []
    right, bottom, latest = width * UNITS, height * UNITS, 0
    # A node does this for thousands of samples after each game, so the usual one takes no call.
    for batch in batches:
        ms = x = y = 0
        for waited, across, down, buttons in batch:
            ms, x, y = ms + waited, x + across, y + down
            if ms > end_ms:
                break
            if ms >= latest:
                latest = ms
            elif latest:
                continue
            else:  # Before the clock started, only the last place matters.
                path.clear()
            if -1 <= x <= right and -1 <= y <= bottom:
                path.append((latest, x, y, buttons))
            else:
                path.append((latest, min(max(x, -1), right), min(max(y, -1), bottom), buttons))
    return list(map(Sample._make, path))


def length_in_cells(path: Sequence[Sample]) -> float:
    return sum(dist(a[1:3], b[1:3]) for a, b in pairwise(path)) / UNITS


def pack(path: Sequence[Sample]) -> bytes:
    """By column, since like numbers side by side compress best."""
    columns = list(zip(*path, strict=True))
    steps = [list(map(sub, column, (0, *column))) for column in columns[:3]]
    return zlib.compress(msgpack.packb(steps + columns[3:]))


def unpack(packed: bytes) -> list[Step]:
    return list(zip(*msgpack.unpackb(zlib.decompress(packed)), strict=True))
