"""What the analysis worker runs. It imports this module, which therefore needs no database."""

from time import monotonic

from _livemines_core.events import Header, unpack_event
from _livemines_core.insights.picture import time_spent
from _livemines_core.insights.summary import summarise
from _livemines_core.protocol.insights import GameInsight, TimeSpent
from _livemines_core.refusal import Refusal


def summary_of(records: list[bytes]) -> GameInsight | None:
    header = Header.model_validate_json(records[0])
    try:
        return summarise(header, list(map(unpack_event, records[1:])))
    except Refusal:  # It has a position that is too costly to count, and always will have.
        return None


def time_spent_within(seconds: float, records: list[bytes]) -> TimeSpent:
    header, deadline = Header.model_validate_json(records[0]), monotonic() + seconds
    return time_spent(header, list(map(unpack_event, records[1:])), lambda: monotonic() < deadline)
