"""Look-ahead tells a player nothing that clicking at no risk would not."""

from itertools import permutations
from random import Random

import pytest

from _livemines_core.coach.odds import odds_of
from _livemines_core.coach.position import Position
from _livemines_core.grid import grid_of, indices
from _livemines_core.layout import Layout
from _livemines_core.look_ahead import look_ahead
from tests.core.naive import NaiveGame

SIDES = [(9, 9), (12, 7), (6, 6), (1, 12), (12, 1), (2, 9), (3, 8)]


def positions(seed):
    """A random layout, and what is open after each of a few safe reveals, guesses included."""
    random = Random(seed)
    width, height = SIDES[seed % len(SIDES)]
    grid = grid_of(width, height)
    cells = indices(grid.everything)
    mines = random.sample(cells, max(1, int(len(cells) * random.uniform(0.12, 0.28))))
    layout, opened = Layout(grid, sum(1 << at for at in mines)), 0
    for _ in range(10):
        if not (left := layout.safe & ~opened):
            return
        near = left & grid.spread(opened) if random.random() < 0.8 else 0
        cell = 1 << random.choice(indices(near or left & layout.blanks or left))
        flags = 1 << random.choice(cells) & ~cell  # It may stop a flood.
        opened |= layout.flood(cell, grid.everything & ~opened & ~flags)
        yield layout, opened


def picture(layout, opened):
    marks = zip(layout.digits, layout.grid.marks(opened), strict=False)
    return layout.grid.rows("".join(digit if mark == "1" else "#" for digit, mark in marks))


def exact_round(layout, opened):
    risk = odds_of(Position.read(picture(layout, opened), layout.mines.bit_count())).risk
    safe = sum(1 << at for at, chance in risk.items() if chance == 0)
    return opened | layout.flood(safe, layout.grid.everything ^ opened)


def plain_round(game):
    """The two rules as a person applies them, from the numbers alone."""
    safe, mines = set(), set()
    while True:
        known = game.opened | safe | mines
        clues = [
            (cells, game.number(at) - len(game.around(at) & mines))
            for at in game.opened
            if (cells := game.around(at) - known)
        ]
        for (a, a_needs), (b, b_needs) in permutations([*clues, (set(), 0)], 2):
            if a_needs - b_needs == len(a - b):
                mines |= a - b
                safe |= b - a
        if known == game.opened | safe | mines:
            break
    for cell in safe:
        game.open(cell)


@pytest.mark.parametrize("first_seed", [0, 100])
def test_it_stays_within_two_rounds_of_the_exact_solver(first_seed):
    told = 0
    for seed in range(first_seed, first_seed + 35):
        ahead = None
        for layout, opened in positions(seed):
            ahead = look_ahead(layout, opened, ahead)
            allowed = exact_round(layout, exact_round(layout, opened)) ^ opened
            assert not ahead.cells & ~allowed, seed
            told += ahead.cells.bit_count()
    assert told > 1000


def test_it_is_what_the_numbers_alone_give_whatever_came_before():
    for seed in range(70):
        ahead = None
        for layout, opened in positions(seed):
            game = NaiveGame(layout.rows())
            game.opened = set(layout.grid.points(opened))
            plain_round(game)
            plain_round(game)
            ahead = look_ahead(layout, opened, ahead)
            assert set(layout.grid.points(ahead.cells | opened)) == game.opened, seed
            assert ahead == look_ahead(layout, opened)


def test_layouts_that_agree_on_the_open_and_proved_cells_give_the_same():
    compared = 0
    for seed in range(70):
        random = Random(seed)
        for layout, opened in positions(seed):
            grid, cells = layout.grid, look_ahead(layout, opened).cells
            seen = cells | opened
            rim = indices(grid.spread(seen) ^ seen)
            for _ in range(20 if len(rim) > 1 else 0):
                other = Layout(grid, layout.mines ^ sum(1 << at for at in random.sample(rim, 2)))
                if picture(other, seen) == picture(layout, seen):
                    assert look_ahead(other, opened).cells == cells, seed
                    compared += 1
    assert compared > 100


def test_what_was_proved_is_forgotten_when_a_game_goes_back():
    (layout, early), *_, (_, late) = positions(0)
    assert look_ahead(layout, early, look_ahead(layout, late)) == look_ahead(layout, early)


def test_a_long_chain_of_proofs_is_cut_short():
    # Along this wall each proof needs the one before it, starting from the left edge.
    layout = Layout.from_rows(["." * 100, ".*." * 33 + "."])
    top = int("1" * 100, 2)
    assert 0 < look_ahead(layout, top).first.settled.bit_count() - 100 < 100
