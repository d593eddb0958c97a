from _livemines_core.events import Event, Kind
from _livemines_core.replay import ReplayBuilder
from tests.support.replay_files import ROWS, header_of


def test_a_replay_says_where_a_race_against_it_starts_and_where_it_paused():
    builder = ReplayBuilder(header_of(ROWS))
    builder.extend(
        [
            Event(Kind.REVEAL, 1000, 0, 0, 0),
            Event(Kind.FLAG, 2000, 0, 2, 0),
            Event(Kind.REVEAL, 4000, 0, 2, 1),
            Event(Kind.PAUSE, 4500),
            Event(Kind.REVEAL, 9500, 0, 2, 2),
        ]
    )
    replay = builder.replay([])
    assert (replay.race_from_ms, replay.pauses) == (3000, [(3, 5000)])
    assert (replay.time_ms, replay.result.elapsed_ms) == (3500, 8500)
