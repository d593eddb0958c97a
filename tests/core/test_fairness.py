import json

import pytest

from _livemines_core.events import KIND_OF_ACTION, Event, Header
from _livemines_core.fairness import LEAST_BBBV, why_unbelievable
from _livemines_core.layout import Layout
from _livemines_core.replay import ReplayBuilder


@pytest.fixture
def recorded_wins(corpus):
    """Replays of people's wins that meet the 3BV floor, on their recorded clocks."""
    replays = []
    for recorded in map(json.loads, (corpus / "games.jsonl").read_text().splitlines()):
        layout = Layout.from_rows(recorded["layout"])
        level = {10: "beginner", 40: "intermediate", 99: "expert"}.get(layout.size.mines)
        if recorded["outcome"] == "won" and level and recorded["bbbv"] >= LEAST_BBBV[level]:
            fields = {"id": "g", "owner": "p", "created_at": -(10**6), "size": layout.size}
            told = ReplayBuilder(
                Header(format=1, level=level, bitmap=layout.bitmap().hex(), **fields)
            )
            told.extend(Event(KIND_OF_ACTION[a], ms, 0, x, y) for ms, a, x, y in recorded["moves"])
            replays.append((told.replay([]), recorded))
    assert len(replays) > 10
    return replays


def test_recorded_wins_are_ranked_and_have_their_recorded_time(recorded_wins):
    for replay, recorded in recorded_wins:
        assert replay.time_ms == recorded["time_ms"]
        assert replay.result.unranked is None


@pytest.mark.parametrize(
    ("level", "floor", "speed"),
    [("beginner", 5, 20), ("intermediate", 30, 12), ("expert", 100, 12)],
)
def test_the_floor_and_the_speed_limit_are_exact(level, floor, speed):
    assert why_unbelievable(level, floor, 60_000, bot=False) is None
    assert "too easy" in str(why_unbelievable(level, floor - 1, 60_000, bot=True))
    assert why_unbelievable(level, speed * 10, 10_000, bot=False) is None
    assert "faster than people" in str(why_unbelievable(level, speed * 10, 9_999, bot=False))
    assert why_unbelievable(level, speed * 10, 0, bot=True) is None
