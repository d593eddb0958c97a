"""A whole log as one small value, for the archive. This is a stored format.

Like goes with like, and cells and times are differences from the event before, since that is what
compresses: a move takes under 4 bytes in place of 9.
"""

import zlib
from collections.abc import Sequence
from itertools import accumulate
from operator import sub
from struct import iter_unpack

import msgpack

_VERSION = 1


def _steps(values: Sequence[int]) -> list[int]:
    return list(map(sub, values, [0, *values]))


def pack_log(records: list[bytes]) -> bytes:
    header, *events = records
    fixed = b"".join([event[:9] for event in events])
    parts = [
        _VERSION,
        header,
        fixed[0::9],
        _steps(fixed[1::9]),
        _steps(fixed[2::9]),
        _steps([high << 32 | low for high, low in iter_unpack(">3xHI", fixed)]),
        [event[9:] for event in events],
    ]
    return zlib.compress(msgpack.packb(parts))


def unpack_log(packed: bytes) -> list[bytes]:
    _, header, kinds, *steps, payloads = msgpack.unpackb(zlib.decompress(packed))
    events = zip(kinds, *map(accumulate, steps), payloads, strict=True)
    return [header, *(bytes((k, x, y)) + at.to_bytes(6) + rest for k, x, y, at, rest in events)]
