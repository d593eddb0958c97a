"""What each viewer of a race is shown."""

from _livemines_core.protocol.base import Person
from livemines._races.standings import Standings
from tests.races.test_rules import FRESH, LEFT_AHEAD, START, lobby, match, playing, started, won


def standings(race, runs):
    people = {player: Person(id=player, name=player, bot=False) for player in runs}
    return Standings(race, runs, people, START)


def test_compact_standings_hold_the_leaders_and_the_nearest_rivals_whatever_the_size():
    sizes = []
    for seats in (30, 200):
        runs = {f"{n:03}": FRESH._replace(progress=0.9 - n / 1000) for n in range(1, seats + 1)}
        shown = standings(started(lobby(runs)), runs)
        for viewer, rest in [("017", 15), ("002", 4), ("stranger", 4), (f"{seats:03}", seats - 4)]:
            positions = [racer.position for racer in shown.state(viewer, True).players]
            assert positions == [1, 2, 3, *range(rest, rest + 5)]
        assert len(shown.state("017", False).players) == seats
        sizes.append(len(shown.frame("017", True)))
    assert sizes[1] - sizes[0] < 5


def test_in_a_match_nothing_of_the_rival_shows_before_ones_first_move():
    runs = {"a": FRESH._replace(progress=0.1), "b": FRESH._replace(progress=0.8, moves=5)}
    shown = standings(started(lobby("ab", hostless=True, first_move_ms=15_000)), runs)
    for viewer, progress in [("a", [0.1, 0]), ("stranger", [0, 0]), ("b", [0.1, 0.8])]:
        assert [racer.progress for racer in shown.state(viewer, True).players] == progress
        assert (b"0.8" in shown.frame(viewer, False)) == (viewer == "b")


def test_a_rival_who_leaves_a_match_while_ahead_is_second():
    runs = {"a": LEFT_AHEAD, "b": playing(0.1)}
    assert [it.position for it in standings(match(), runs).state("b", True).players] == [2, 1]


def test_all_who_tie_share_a_step_of_the_podium_even_in_compact_standings():
    runs = {f"{n:02}": won(min(n, 3)) for n in range(1, 31)}
    race = started(lobby(runs, rounds=1))
    race.finish(runs, START)
    steps = standings(race, runs).state("stranger", True).podium
    assert [(it.place, len(it.racers), it.total) for it in steps] == [
        (1, 1, 1),
        (2, 1, 1),
        (3, 4, 28),
    ]
