"""The guess, against a plain search of every line that shares no code with it."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import count, islice

import pytest

from _livemines_core.coach import endgame
from _livemines_core.coach.counting import Layouts
from _livemines_core.coach.guessing import Guesses
from _livemines_core.coach.position import Position
from tests.core.coach import brute_force


def plain_search(rows, total):
    """Each covered cell's chance to win, if it is opened first."""
    layouts, covered = brute_force.arrangements(rows, total)
    neighbours = {cell: brute_force.around(cell) for cell in covered}

    def after(cell, layouts):
        shown = defaultdict(set)
        for mines in layouts:
            if cell not in mines:
                shown[len(neighbours[cell] & mines)].add(mines)
        return [frozenset(each) for each in shown.values()]

    @cache
    def wins(layouts):
        if len(layouts) == 1:
            return 1
        outcomes = (after(cell, layouts) for cell in covered)
        return max(sum(map(wins, each)) for each in outcomes if each != [layouts])

    return {cell: Fraction(sum(map(wins, after(cell, layouts))), len(layouts)) for cell in covered}


@pytest.fixture(scope="module")
def stuck():
    """Small positions with no safe cell, each with the plain search's chances."""

    def positions():
        for seed in count():
            rows, total = brute_force.random_position(seed)
            position = Position.read(rows, total)
            layouts = Layouts.of(position)
            if 1 < layouts.count <= 60 and not layouts.decided().safe:
                yield position, plain_search(rows, total)

    return list(islice(positions(), 150))


def test_the_guess_wins_most_and_every_chance_is_exact(stuck):
    reasons, riskier = set(), 0
    for position, chances in stuck:
        layouts, most = Layouts.of(position), max(chances.values())
        guesses = Guesses(layouts)
        at, why = guesses.best()
        assert chances[position.point(at)] == guesses.win == most, position
        for point, chance in chances.items():
            cell = position.grid.cell(*point)
            assert guesses.is_poor(cell) == (chance < most * Fraction(19, 20)), (position, point)
            assert not chance or guesses.win_after(cell) == chance
        reasons.add(why)
        riskier += why == "every_line" and layouts.risk[at] > min(layouts.risk.values())
    assert reasons == {"fifty_fifty", "every_line"}
    assert riskier


def test_without_the_search_a_50_50_is_still_a_best_move_and_no_best_move_is_poor(
    stuck, monkeypatch
):
    monkeypatch.setattr(endgame, "_MOST_LAYOUTS", 0)
    for position, chances in stuck:
        guesses, most = Guesses(Layouts.of(position)), max(chances.values())
        at, why = guesses.best()
        assert guesses.win is None
        assert not guesses.is_poor(1 << at)
        assert why != "fifty_fifty" or chances[position.point(at)] == most, position


def test_the_counts_and_the_listed_layouts_agree_with_brute_force():
    for seed in range(200):
        rows, total = brute_force.random_position(seed)
        found, _ = brute_force.arrangements(rows, total)
        position = Position.read(rows, total)
        layouts = Layouts.of(position)
        listed = [frozenset(position.grid.points(m | layouts.mines)) for m in layouts.listed()]
        assert (layouts.count, len(listed), set(listed)) == (len(found), len(found), set(found))
        for at, risk in layouts.risk.items():
            assert risk == sum(position.point(at) in mines for mines in found) / len(found)
