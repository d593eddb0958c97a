"""A replay file as the records to store.

A worker imports this within the file's time limit, so it must not bring in the database.
"""

from typing import NamedTuple

from _livemines_core.events import Header
from _livemines_core.formats.replay_files import read_replay
from _livemines_core.pointer import pack


class Packed(NamedTuple):
    header: Header
    records: list[bytes]
    path: bytes


def read_packed(content: bytes, now: int) -> Packed:
    """The game ends at the moment of its import."""
    header, events, path = read_replay(content)
    began = now - events[-1].at
    records = [event._replace(at=began + event.at).pack() for event in events]
    return Packed(header.model_copy(update={"created_at": began}), records, pack(path))
