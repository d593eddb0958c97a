"""How keys are named and spread. This is a stored format.

Each key carries one of 64 hash tags. On Cluster one script call can touch one slot only, so few
tags make for large batches, and 64 still spread evenly over dozens of shards.
"""

from itertools import count
from typing import Final
from zlib import crc32

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

FORMAT: Final = 1
"""The format that each record carries. Fields have been added since, but none has changed."""
STORE_FORMAT: Final = 3
"""The format of the store as a whole. Since format 3, all that lasts is in the database."""
_TAG_COUNT = 64


def _evenly_spread_tags() -> tuple[str, ...]:
    """For each 64th of the slots, the lowest number that hashes into it."""
    found: dict[int, str] = {}
    numbers = map(str, count())
    while len(found) < _TAG_COUNT:
        tag = next(numbers)
        found.setdefault(key_slot(tag.encode()) * _TAG_COUNT // REDIS_CLUSTER_HASH_SLOTS, tag)
    return tuple(found[part] for part in range(_TAG_COUNT))


TAGS = _evenly_spread_tags()


def tag_of(key: str) -> str:
    return key[4 : key.index("}")]


def tag_for(identifier: str) -> str:
    return TAGS[crc32(identifier.encode()) % _TAG_COUNT]


def tagged(tag: str, name: str) -> str:
    return f"lm:{{{tag}}}:{name}"


def spread(kind: str, identifier: str) -> str:
    """A key that lives wherever its identifier falls, beside that identifier's other keys."""
    return tagged(tag_for(identifier), f"{kind}:{identifier}")


def parts_of(key: str) -> tuple[str, str]:
    """The kind and the identifier that `spread` was given."""
    kind, _, identifier = key.split(":", 2)[2].partition(":")
    return kind, identifier


def central(name: str) -> str:
    """A key in the one slot that holds whatever compares players: names, rankings, the lobby."""
    return tagged(TAGS[0], name)
