"""A whole log as one small value, for the archive. This is a stored format.

Like goes with like, and cells and times are differences from the event before, since that is what
compresses: a move takes under 4 bytes in place of 9.
"""

import zlib
from itertools import accumulate, pairwise

import msgpack

_VERSION = 1


def _steps(values: list[int]) -> list[int]:
    return [after - before for before, after in pairwise([0, *values])]


def pack_log(records: list[bytes]) -> bytes:
    header, *events = records
    parts = [
        _VERSION,
        header,
        bytes(event[0] for event in events),
        _steps([event[1] for event in events]),
        _steps([event[2] for event in events]),
        _steps([int.from_bytes(event[3:9]) for event in events]),
        [event[9:] for event in events],
    ]
    return zlib.compress(msgpack.packb(parts))


def unpack_log(packed: bytes) -> list[bytes]:
    _, header, kinds, *steps, payloads = msgpack.unpackb(zlib.decompress(packed))
    events = zip(kinds, *map(accumulate, steps), payloads, strict=True)
    return [header, *(bytes((k, x, y)) + at.to_bytes(6) + rest for k, x, y, at, rest in events)]
