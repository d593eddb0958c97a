"""What a solver's process runs. It imports no store, so that a new process starts quickly."""

from time import monotonic

from _livemines_core.coach.review import review
from _livemines_core.events import Header, unpack_event
from _livemines_core.protocol.coach import Review


def review_within(seconds: float, header: Header, records: list[bytes]) -> Review:
    deadline = monotonic() + seconds
    return review(header, list(map(unpack_event, records)), lambda: monotonic() < deadline)
