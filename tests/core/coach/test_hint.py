import json
from collections import Counter
from itertools import combinations
from random import Random
from typing import get_args

import pytest

from _livemines_core.coach import endgame, scoring
from _livemines_core.coach.hint import advise
from _livemines_core.protocol.coach import Pattern
from _livemines_core.refusal import Refusal
from tests.core.coach import brute_force

PATTERNS = get_args(Pattern)


def turnings(rows):
    """The board in all four rotations, and mirrored."""
    for _ in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield rows
        yield rows[::-1]


@pytest.mark.parametrize(
    ("pattern", "rows", "mines", "safe"),
    [
        ("satisfied", ["1#1#", "111#"], 1, 2),
        ("1-1", ["11#", "###", "###"], 3, 2),
        ("1-2-1", ["121", "###", "###"], 3, 1),
        ("1-2-1", ["#121#", "#####", "#####"], 4, 5),
        ("1-2-2-1", ["#1221#", "######", "######"], 4, 6),
        ("pair", ["#13#", "####", "####"], 6, 2),
        ("pair", ["1##", "#1#", "###"], 1, 5),
        ("counter", ["1##", "###"], 1, 2),
        ("deep", ["###", "1#1", "#1#"], 2, 1),
    ],
)
def test_a_pattern_is_named_in_any_rotation(pattern, rows, mines, safe):
    for turned in turnings(rows):
        advice = advise(turned, mines)
        assert advice.pattern == pattern, turned
        assert len(advice.reason.safe) == safe
        brute_force.check_reason(turned, mines, advice.reason)


def test_a_pattern_is_named_after_known_mines_are_subtracted():
    for rows in turnings(["111", "1#1", "232", "###", "###"]):
        advice = advise(rows, 4)
        assert advice.pattern == "1-2-1"
        assert "this 2-3-2 is a 1-2-1" in advice.text
        assert "beside the outer numbers" in advice.text
        assert len(advice.reason.known) == 1


def test_a_known_mine_without_a_flag_is_proved_too():
    plain, flagged = advise(["1#1#", "111#"], 1), advise(["1F1#", "111#"], 1)
    ((x, y),) = plain.reason.premises
    assert brute_force.certain(["1#1#", "111#"], numbers=[(x, y)])[1] == set(plain.reason.known)
    assert plain.text.startswith(f"The 1 at row {y + 1}, column {x + 1} touches only one covered")
    assert (flagged.reason.premises, flagged.text[:14]) == ([], "This 1 already")


def test_when_only_the_counter_settles_the_end_it_is_not_called_a_guess():
    rows = ["#1#1#"]
    assert brute_force.certain(rows) == (set(), set())
    one, two = advise(rows, 1), advise(rows, 2)
    assert (one.pattern, one.safe, one.mines) == ("counter", [(0, 0), (4, 0)], [(2, 0)])
    assert (two.pattern, two.safe, two.mines) == ("counter", [(2, 0)], [(0, 0), (4, 0)])
    assert "counter leaves 1 mine" in one.text
    assert "mine counter" in one.where


def test_a_wrong_flag_is_not_trusted():
    plain, flagged = advise(["1#1#", "111#"], 1), advise(["1#1F", "111#"], 1)
    assert flagged.probability == plain.probability
    assert (flagged.pattern, flagged.safe) == ("satisfied", [(3, 0), (3, 1)])
    assert flagged.wrong_flags == [(3, 0)]
    assert "flag there is wrong" in flagged.text
    assert advise(["1F", "##"], 1).pattern == "guess"


def test_a_forced_guess_takes_the_best_odds_and_prefers_a_corner():
    advice = advise(["2####", "#####", "#####", "#####", "#####"], 5)
    assert (advice.pattern, advice.safe_exists, advice.reason) == ("guess", False, None)
    assert advice.guess.cell in [(4, 0), (0, 4), (4, 4)]
    assert advice.guess.risk == pytest.approx(3 / 21)
    assert "14%" in advice.text


def test_a_cleared_board_has_no_move():
    advice = advise(["1#"], 1)
    assert (advice.safe, advice.mines, advice.guess) == ([], [(1, 0)], None)


@pytest.fixture
def short_endgames(monkeypatch):
    """Thousands of long ones would take minutes. test_guessing.py checks which guess is best."""
    monkeypatch.setattr(endgame, "_MOST_LAYOUTS", 20)
    monkeypatch.setattr(scoring, "_MOST_STEPS", 0)


def test_advice_agrees_with_brute_force(short_endgames):
    seen = Counter()
    for seed in range(2000):
        rows, total = brute_force.random_position(seed)
        advice = advise(rows, total)
        seen[advice.pattern] += 1
        found, covered = brute_force.arrangements(rows, total)
        counts = Counter(cell for mines in found for cell in mines)
        for x, y in covered:
            assert abs(advice.probability[y][x] - counts[x, y] / len(found)) < 1e-12, rows
        assert set(advice.safe) == covered - set(counts), rows
        assert set(advice.mines) == {cell for cell in counts if counts[cell] == len(found)}, rows
        if advice.guess:
            assert advice.guess.risk == pytest.approx(counts[advice.guess.cell] / len(found))
            assert not advice.safe
            continue
        brute_force.check_reason(rows, total, advice.reason)
        assert advice.pattern == max((s.pattern for s in advice.reason.steps), key=PATTERNS.index)
        assert (advice.pattern == "satisfied") == bool(brute_force.easy_cells(rows))
        if advice.pattern in ("counter", "deep"):
            for two in combinations(brute_force.cells(rows, "012345678"), 2):
                assert not brute_force.certain(rows, numbers=two)[0], rows
    assert set(seen) >= {"satisfied", "1-1", "1-2-1", "pair", "counter", "deep", "guess"}


def test_a_position_is_refused_exactly_when_it_is_impossible(short_endgames):
    refused = 0
    for seed in range(1000):
        random = Random(seed)
        rows, total = brute_force.random_position(seed)
        if seed % 2:
            total += random.choice((-2, -1, 1, 2))
        else:
            x, y = random.choice(brute_force.cells(rows, "012345678"))
            rows[y] = f"{rows[y][:x]}{random.randrange(5)}{rows[y][x + 1 :]}"
        if brute_force.arrangements(rows, total)[0]:
            assert set(advise(rows, total).safe) == brute_force.certain(rows, total)[0]
        else:
            refused += 1
            with pytest.raises(Refusal, match="impossible"):
                advise(rows, total)
    assert 200 < refused < 800


def test_every_recorded_position_is_exact(corpus):
    positions = list(map(json.loads, (corpus / "positions.jsonl").read_text().splitlines()))
    assert positions
    for position in positions:
        rows, expected = position["view"], position["probability"]
        advice = advise(rows, position["mines"])
        for row, expected_row in zip(advice.probability, expected, strict=True):
            assert row == pytest.approx(expected_row, abs=1e-12)
        covered = brute_force.cells(rows, "#")
        assert advice.safe == [(x, y) for x, y in covered if expected[y][x] == 0]
        assert advice.mines == [(x, y) for x, y in covered if expected[y][x] > 1 - 1e-12]
        assert (advice.pattern == "guess") == (not advice.safe)
        if position["kind"].startswith("count"):
            assert advice.pattern == "counter"
        elif advice.reason:
            brute_force.check_reason(rows, position["mines"], advice.reason)
