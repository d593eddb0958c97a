"""The guess, against a plain search of every line that shares no code with it."""

import re
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import count, islice

import pytest

from _livemines_core.coach import endgame
from _livemines_core.coach.counting import Layouts
from _livemines_core.coach.groups import TooCostly, count_group
from _livemines_core.coach.guess_advice import GuessAdvice
from _livemines_core.coach.guessing import Guesses
from _livemines_core.coach.hint import advise
from _livemines_core.coach.odds import odds_of
from _livemines_core.coach.position import Position
from _livemines_core.coach.strategy import reveals
from _livemines_core.grid import grid_of
from _livemines_core.levels import LEVELS
from _livemines_core.practice import Practice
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
            if 1 < layouts.count <= 40 and not layouts.decided().safe:
                yield position, plain_search(rows, total)

    return list(islice(positions(), 120))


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


def test_without_the_search_a_50_50_is_still_a_best_move(stuck, monkeypatch):
    monkeypatch.setattr(endgame, "_MOST_LAYOUTS", 0)
    for position, chances in stuck:
        guesses, most = Guesses(Layouts.of(position)), max(chances.values())
        at, why = guesses.best()
        assert guesses.win is None
        assert not guesses.is_poor(1 << at)
        assert why != "fifty_fifty" or chances[position.point(at)] == most, position


def test_the_counts_and_the_listed_layouts_agree_with_brute_force():
    for seed in range(80):
        rows, total = brute_force.random_position(seed)
        found, _ = brute_force.arrangements(rows, total)
        position = Position.read(rows, total)
        layouts = Layouts.of(position)
        listed = [frozenset(position.grid.points(m | layouts.mines)) for m in layouts.listed()]
        assert (layouts.count, len(listed), set(listed)) == (len(found), len(found), set(found))
        for at, risk in layouts.risk.items():
            assert risk == sum(position.point(at) in mines for mines in found) / len(found)


def test_an_endgame_states_its_exact_chance():
    advice = advise(["1###", "####", "####"], 2)
    assert (advice.guess.cell, advice.guess.win) == ((3, 0), 7 / 8)
    assert advice.text.endswith("Best play wins 7 times in 8 from here.")


def test_a_50_50_is_taken_first_and_neither_it_nor_a_sound_guess_elsewhere_is_poor():
    # The 4 needs all three cells below it, so nothing can tell the two cells at the edge apart.
    rows = [row.ljust(30, "#") for row in ("#1", "#4", *[""] * 14)]
    advice = advise(rows, 60)
    assert (advice.guess.cell, advice.guess.win) == ((0, 0), None)
    assert advice.text.endswith("nothing can settle. Waiting cannot help, so take it now.")
    position = Position.read(rows, 60)
    judge = GuessAdvice(position, odds_of(position))
    poor = [judge.is_poor(position.grid.cell(*it)) for it in ((0, 1), (29, 15), (0, 2))]
    assert poor == [False, False, True]


def test_a_guess_that_is_best_for_its_pocket_is_not_poor_beside_a_safer_field(stuck):
    """Each small position gets a far field of covered cells, too wide to search."""
    judged = 0
    for position, chances in stuck:
        small = Layouts.of(position).decided()
        if small.inland or any(len(group.ways) > 1 for group in small.groups):
            continue  # The field would change the position's own count of mines.
        grid = grid_of(position.grid.width, position.grid.height + 60)
        gap = grid.stride * (position.grid.height + 1)
        field = grid.everything >> gap << gap
        wide = Guesses(Layouts(grid, small.groups, field, small.left + 10, mines=small.mines))
        for point, chance in chances.items():
            assert chance < max(chances.values()) or not wide.is_poor(grid.cell(*point)), position
        judged += 1
    assert judged > 20


def test_in_whole_games_the_hint_is_the_bots_guess_and_says_why_if_it_is_not_the_safest():
    said = []
    for number in range(8):
        game = Practice(LEVELS["expert"], "opening", 0, number)
        game.reveal(3, 3)
        while game.status == "playing":
            cells = reveals(game.rows, 99)
            if len(cells) == 1 and (advice := advise(game.rows, 99)).guess:
                least = min(risk for row in advice.probability for risk in row if risk)
                reasons = re.findall("not the safest|is a 50/50|part of a|walled-in", advice.text)
                assert reasons or advice.guess.risk == pytest.approx(least)
                said += reasons
                count_group.cache_clear()  # What was cached must not change the choice.
                assert [advice.guess.cell] == cells == reveals(game.rows, 99)
            for x, y in cells:
                if game.rows[y][x] == "#":
                    game.reveal(x, y)
    assert {"not the safest", "is a 50/50"} <= set(said)


def test_a_rim_too_tangled_to_count_still_gets_a_move():
    rows = ["#" * 41 if y % 2 == 0 else "#3" * 20 + "#" for y in range(41)]
    with pytest.raises(TooCostly):
        Layouts.of(Position.read(rows, 480))
    [(x, y)] = reveals(rows, 480)
    assert rows[y][x] == "#"
