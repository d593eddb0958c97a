"""Who is paired with whom, and what counts in a match, with no server."""

from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from _livemines_core.calendar import DAY_MS, day_of
from _livemines_core.pairing import Seeker, may_seek_at, pair, window
from _livemines_core.race import Race, Seat
from _livemines_core.race_scoring import Run

NOW = 1_000_000


def paired(*seekers):
    """Each is a rating and how long it has waited."""
    line = [Seeker(rating, NOW - waited, str(i)) for i, (rating, waited) in enumerate(seekers)]
    return [(one.rating, other.rating) for one, other in pair(line, NOW)]


def test_the_nearest_go_first_and_the_window_widens_until_anyone_will_do():
    assert paired((1000, 0), (1080, 0), (1100, 0)) == [(1080, 1100)]
    assert paired((1500, 0), (1900, 0)) == []
    assert paired((1500, 800), (1900, 0)) == [(1500, 1900)]
    assert paired((0, 2000), (1500, 0), (1510, 0), (9000, 0)) == [(1500, 1510), (0, 9000)]


@given(st.lists(st.tuples(st.integers(500, 2500), st.integers(0, 2500)), max_size=30))
def test_each_pair_is_the_nearest_that_a_search_of_all_pairs_finds(drawn):
    def allowed_gaps():
        gaps = ((abs(a.rating - b.rating), min(a.since, b.since)) for a, b in combinations(left, 2))
        return [gap for gap, since in gaps if gap <= window(NOW - since)]

    left = {Seeker(rating, NOW - waited, str(i)) for i, (rating, waited) in enumerate(drawn)}
    for one, other in pair(left, NOW):
        assert other.rating - one.rating == min(allowed_gaps())
        left.remove(one)
        left.remove(other)
    assert not allowed_gaps()


def test_one_void_is_forgiven_and_each_further_one_doubles_the_delay_up_to_a_limit():
    delays = [max(0, may_seek_at([NOW] * count) - NOW) // 1000 for count in (0, 1, 2, 3, 4, 50)]
    assert delays == [0, 0, 30, 60, 120, 600]


def quick_match(**fields):
    options = {"level": "beginner", "no_guess": True, "listed": True, "open_boards": False}
    seats = [Seat(player=player, seen_at=NOW) for player in "ab"]
    return Race(format=1, id="r", seats=seats, hostless=True, first_move_ms=1, **options, **fields)


def play(race, a, b, at=NOW, **reasons):
    race.count_down(at, "00", (4, 4))
    race.close_entries(at)
    race.run({"a": "hers", "b": "his"})
    for player, reason in reasons.items():
        race.seat_of(player[-1]).out = reason
    return race.finish({"a": a, "b": b}, at)


def run(progress, ms=5000, *, forfeited=False, moves=9):
    return Run(NOW, NOW + ms, "lost", progress, moves, forfeited)


def test_leaving_or_idling_loses_however_far_ahead_but_running_out_of_time_does_not():
    ahead, behind = run(0.9, forfeited=True), run(0.1)
    assert play(quick_match(), ahead, behind, out_a="left").winner == "b"
    assert play(quick_match(), ahead, behind, out_a="idle").winner == "b"
    assert play(quick_match(), ahead, behind, out_a="time").winner == "a"
    later = run(0.1, 6000, forfeited=True)
    assert play(quick_match(), ahead, later, out_a="left", out_b="left").winner == "b"


def test_rematches_are_rated_until_the_days_are_used_up_and_again_after_midnight():
    race, played, void = quick_match(rated_left=2, rated_day=day_of(NOW)), run(0.5), run(0, moves=0)
    rounds = [play(race, played, other) for other in (run(0.1), void, run(0.1), run(0.1))]
    assert [it.rated and it.scored for it in rounds] == [True, False, True, False]
    assert play(race, played, run(0.1), NOW + DAY_MS).rated
    assert not play(quick_match(), played, run(0.1), NOW + DAY_MS).rated
