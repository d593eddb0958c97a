"""Scripted players with one planted weakness each."""

from functools import cache
from statistics import fmean

import pytest

from _livemines_core.insights.report import report_on
from _livemines_core.insights.summary import summarise
from tests.support.scripted_player import MISTAKES, ScriptedGame

# The rarer a pattern is, the longer its pause has to be to matter.
PAUSES = {"1-1": 900, "pair": 900, "guess": 900, "1-2-1": 2000, "1-2-2-1": 6000, "deep": 3000}
LONG = pytest.mark.long, pytest.mark.timeout(1200)
SIZES = [
    pytest.param("intermediate", 12, ["1-1"], id="quick"),
    pytest.param("expert", 40, list(PAUSES), id="expert", marks=LONG),
]


@cache
def played(weakness, level, count, lucky=False):
    pause_ms = PAUSES.get(weakness, 0)
    return [ScriptedGame(n, weakness, level, pause_ms=pause_ms, lucky=lucky) for n in range(count)]


def report(games):
    return report_on([summarise(game.header, game.events) for game in games])


@pytest.mark.parametrize(("level", "count", "patterns"), SIZES)
def test_the_first_finding_names_the_planted_cost(level, count, patterns):
    for weakness in (*patterns, "flagging", "wasted"):
        games = played(weakness, level, count)
        first = report(games).findings[0]
        assert first.part == weakness
        assert first.ms_per_game == pytest.approx(fmean(it.planted_ms for it in games), rel=0.25)


@pytest.mark.parametrize(("level", "count", "patterns"), SIZES)
def test_travel_costs_what_the_same_boards_take_longer(level, count, patterns):
    wandering, direct = (played(weakness, level, count, True) for weakness in ("travel", None))
    extra = fmean(a.game.clock_ms - b.game.clock_ms for a, b in zip(wandering, direct, strict=True))
    first = report(wandering).findings[0]
    assert (first.part, first.ms_per_game) == ("travel", pytest.approx(extra, rel=0.25))


@pytest.mark.parametrize(("level", "count", "patterns"), SIZES)
def test_a_planted_mistake_is_what_kills(level, count, patterns):
    for mistake in MISTAKES:
        games = played(mistake, level, 2 * count if mistake == "needless_guess" else count)
        found = report(games)
        assert found.findings[0].part == mistake
        assert found.wins < found.wins_allowed <= len(games)


@pytest.mark.parametrize(("level", "count", "patterns"), SIZES)
def test_a_script_with_no_weakness_gets_no_finding(level, count, patterns):
    found = report(played(None, level, count))
    assert (found.games_needed, found.findings) == (0, [])
    assert found.wins_allowed - found.wins <= count // 10


def test_a_habit_that_was_dropped_is_getting_better():
    weak, cured = played("wasted", "intermediate", 12), played(None, "intermediate", 12)
    finding = report(weak + cured).findings[0]
    assert (finding.change, finding.trend[-1]) == ("better", 0)
    assert report(cured + weak).findings[0].change == "worse"
    assert report(weak).findings[0].change == "steady"
    assert report(weak[:9]).findings[0].change is None


def test_one_bad_game_is_no_finding():
    games = [*played(None, "intermediate", 12)[:6], played("flagging", "intermediate", 12)[0]]
    found = report(games)
    assert (found.costs[0].part, found.findings) == ("flagging", [])
