"""The rules of a race, with no server."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from _livemines_core.race import Race
from _livemines_core.race_deadlines import deadlines, round_ends_at
from _livemines_core.race_scoring import Run, points
from _livemines_core.refusal import Refusal

START = 1_000_000
FRESH = Run(START, START)


def won(ms):
    return Run(START, START + ms, "won", 1, 9)


def lost(progress):
    return Run(START, START + 5000, "lost", progress, 9)


def lobby(players, **fields):
    options = {"level": "beginner", "no_guess": False, "listed": True, "open_boards": False}
    race = Race(format=1, id="race", seats=[], **options)
    for player in players:
        race.join(player, START - 1)
    return race.model_copy(update=fields)


def started(race, leaving=""):
    race.count_down(START, "00", (4, 4))
    for player in leaving:
        race.leave(player)
    race.close_entries(START)
    race.run({player: f"game-{player}" for player in race.dealt})
    return race


def tally(race):
    return {seat.player: (seat.place, seat.points, seat.score) for seat in race.seats}


def test_a_point_for_each_racer_behind_and_one_for_clearing():
    race = started(lobby("abcde"))
    runs = {"a": won(9000), "b": won(8000), "c": lost(0.5), "d": lost(0.5), "e": lost(0.2)}
    finished = race.finish(runs, START + 9000)
    assert tally(race) == {
        "a": (2, 4, 0),
        "b": (1, 5, 1),
        "c": (3, 1, 0),
        "d": (3, 1, 0),
        "e": (5, 0, 0),
    }
    assert [placing.player for placing in finished.placings] == list("bacde")
    assert race.standings() == {"b": 1, "a": 2, "c": 3, "d": 3, "e": 5}


@given(st.lists(st.integers(1, 5).map(won) | st.sampled_from([0.1, 0.5]).map(lost), max_size=200))
def test_points_are_as_counted_one_by_one(runs):
    def beats(a, b):
        return a.progress > b.progress or (a.status == b.status == "won" and a.at < b.at)

    counted = [sum(beats(run, other) for other in runs) + (run.status == "won") for run in runs]
    marks = {i: run.mark for i, run in enumerate(runs)}
    assert list(points(dict(enumerate(runs)), marks).values()) == counted


def test_a_tie_has_no_winner_and_a_lone_racer_scores_nothing():
    tied = started(lobby("ab"))
    assert tied.finish({"a": won(5), "b": won(5)}, START).winner is None
    assert tally(tied) == {"a": (1, 1, 0), "b": (1, 1, 0)}
    alone = started(lobby("ab"), leaving="b")
    assert not alone.finish({"a": won(5)}, START).scored
    assert (tally(alone), alone.winner) == ({"a": (1, 0, 0)}, None)


def test_points_outlast_absence_and_leaving_and_a_winner_outlasts_removal():
    race = started(lobby("abcd"))
    race.finish({"a": won(1), "b": won(2), "c": won(3), "d": lost(0)}, START)
    race.remove("a")
    assert race.winner == "a"
    race.note_presence("d", now=1)
    race.leave("c")
    assert started(race).dealt == ["b", "d"]
    assert {seat.player: seat.points for seat in race.seats} == {"b": 3, "c": 2, "d": 0}


def test_an_event_goes_through_its_levels_takes_latecomers_and_ends():
    race = lobby("ab", rounds=3, levels=["beginner", "expert"], pause_ms=7000)
    for number, level in enumerate(("beginner", "expert", "expert"), 1):
        assert started(race).level == level
        race.join(f"late{number}", START)
        race.finish(dict.fromkeys(race.dealt, won(1)), START)
        assert race.seats[-1].place is None
        assert (race.begins_at, race.over) == ((START + 7000, False), (None, True))[number == 3]
    with pytest.raises(Refusal, match="over"):
        race.count_down(START, "00", (4, 4))


def test_a_full_race_makes_room_only_at_the_cost_of_someone_long_gone_without_points():
    race = lobby(map(str, range(200)))
    race.seats[0].points = 1
    race.note_presence({str(n) for n in range(2, 200)}, START)
    with pytest.raises(Refusal, match="200"):
        race.join("new", START + 59_000)
    race.join("new", START + 61_000)
    assert [seat.player for seat in race.seats[:2]] == ["0", "2"]


def test_who_hosts():
    race = lobby("abc")
    race.note_presence("bc", START)
    assert (race.host(START), race.host(START + 10_001)) == ("a", "b")
    race.hand_over("c")
    assert race.host(START) == "c"
    race.hosted_by = "teacher"
    assert race.host(START + 10_001) == "teacher"
    race.leave("teacher")
    assert race.host(START) == "c"
    assert lobby("ab", hostless=True).host(0) == ""


def test_idleness_and_absence_count_only_while_the_server_takes_moves():
    race = started(lobby("abc"))
    runs = {"a": FRESH, "b": FRESH._replace(at=START + 5000, moves=1), "c": FRESH}
    race.remove("c")
    assert deadlines(race, runs, 0) == {
        "a": (START + 90_000, "idle"),
        "b": (START + 95_000, "idle"),
        "c": (0, "left"),
    }
    assert deadlines(race, runs, START + 80_000)["a"] == (START + 170_000, "idle")
    assert deadlines(race, runs, START + 899_000)["a"] == (START + 900_000, "time")

    runs |= {"b": won(6000), "c": lost(0)}
    race.note_presence("b", START + 1000)
    assert deadlines(race, runs, 0) == {"a": (START + 31_000, "absent")}
    assert deadlines(race, runs, START + 40_000) == {"a": (START + 70_000, "absent")}


def test_a_start_that_the_server_missed_is_on_nobodys_clock():
    race = lobby("ab")
    race.count_down(START, "00", (4, 4))
    race.close_entries(START + 31_000)
    race.close_entries(START + 62_000)
    assert race.starts_at == START + 31_000


def test_a_match_is_void_without_a_first_move_and_a_rematch_needs_both():
    race = started(lobby("ab", hostless=True, first_move_ms=15_000))
    runs = {"a": FRESH, "b": FRESH._replace(moves=1)}
    assert deadlines(race, runs, 0)["a"] == (START + 15_000, "idle")
    runs["a"] = FRESH._replace(status="lost", forfeited=True)
    assert deadlines(race, runs, 0) == {"b": (0, "void")}
    assert not race.finish(runs | {"b": won(1)}, START).scored
    with pytest.raises(Refusal, match="full"):
        race.join("c", START)
    race.ask_for_rematch("a", START)
    assert race.begins_at is None
    race.ask_for_rematch("b", START)
    assert race.begins_at == START


def test_a_record_keeps_the_fields_of_a_newer_node():
    stored = lobby("ab").model_dump() | {"prize": "cake"}
    stored["seats"][0]["team"] = "red"
    again = json.loads(started(Race.model_validate(stored)).model_dump_json())
    assert (again["prize"], again["seats"][0]["team"]) == ("cake", "red")


def match(**fields):
    return started(lobby("ab", hostless=True, first_move_ms=15_000, rated_left=10, **fields))


def playing(progress, moves=9):
    return Run(START, START + 4000, "playing", progress, moves)


LEFT_AHEAD = lost(0.9)._replace(forfeited=True)


@pytest.mark.parametrize(
    ("done", "other", "now", "winner"),
    [
        (won(8000), playing(0.9), 8001, None),  # A faster last move may be on its way.
        (won(8000), playing(0.9), 9000, "a"),
        (won(8000), playing(0.1, moves=0), 9000, None),  # It may yet be void.
        (lost(0.5), playing(0.5), 9000, None),
        (lost(0.5), playing(0.51), 9000, "b"),
        (LEFT_AHEAD, playing(0.1), 9000, "b"),
        (LEFT_AHEAD._replace(moves=0), playing(0.1), 9000, None),
        (playing(0.9), playing(0.1), 9000, None),
    ],
)
def test_a_match_is_settled_once_nothing_can_change_its_winner(done, other, now, winner):
    race = match()
    settled = race.settle({"a": done, "b": other}, START + now)
    assert (settled and settled.winner, race.winner, race.status) == (winner, winner, "running")
    assert started(lobby("ab")).settle({"a": done, "b": other}, START + now) is None


def test_a_settled_match_counts_once_and_its_winner_may_then_leave():
    race, runs = match(), {"a": lost(0.5), "b": playing(0.6)}
    assert not race.settle(runs, START).complete
    assert race.settle(runs, START) is None
    race.leave("b")
    assert race.finish(runs | {"b": LEFT_AHEAD}, START).winner == "b"
    assert (tally(race), race.rated_left) == ({"a": (2, 0, 0), "b": (1, 1, 1)}, 9)


def test_the_loser_of_a_settled_match_plays_on_until_both_want_a_rematch():
    race, runs = match(), {"a": won(1), "b": playing(0.6)}
    race.settle(runs, START + 9000)
    race.ask_for_rematch("a", START)
    assert deadlines(race, runs, 0)["b"].reason == "idle"
    race.ask_for_rematch("b", START)
    assert deadlines(race, runs, 0) == {"b": (0, "decided")}


def test_an_outage_does_not_use_up_a_round():
    race = started(lobby("ab", limit_ms=60_000))
    for total in (500, 40_500, 40_500):
        race.allow_for_outages(total)
    assert round_ends_at(race) == START + 100_000
    race.finish(dict.fromkeys("ab", won(1)), START)
    assert round_ends_at(started(race)) == START + 60_000


def test_an_event_that_misses_its_start_begins_once_it_has_two_unless_it_has_no_host():
    race = lobby("a", rounds=2, hosted_by="a", begins_at=START)
    race.miss_start()
    assert (race.start_missed, race.begins_at, race.over) == (True, None, False)
    race.join("b", START)
    assert (race.start_missed, race.begins_at) == (False, START + 10_000)
    public = lobby("a", rounds=2, hostless=True, begins_at=START)
    public.miss_start()
    assert (public.start_missed, public.over) == (True, True)
