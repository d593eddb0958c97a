from random import Random

from _livemines_core.coach import endgame
from _livemines_core.coach.glance import safe_at_a_glance
from _livemines_core.coach.strategy import next_reveal, rough_reveal
from _livemines_core.deal import deal
from _livemines_core.grid import grid_of
from _livemines_core.levels import LEVELS
from tests.core.coach import brute_force
from tests.core.naive import NaiveGame


def test_the_bot_never_guesses_while_a_cell_is_safe_and_never_opens_a_certain_mine(monkeypatch):
    monkeypatch.setattr(endgame, "_MOST_LAYOUTS", 100)
    for seed in range(300):
        rows, total = brute_force.random_position(seed)
        safe, mines = brute_force.certain(rows, total)
        covered = set(brute_force.cells(rows, "#"))
        assert next_reveal(rows, total, None) in (safe or covered - mines)
        assert rough_reveal(rows, total) in covered
        easy = grid_of(len(rows[0]), len(rows)).points(safe_at_a_glance(rows))
        assert set(easy) == brute_force.easy_cells(rows)


def test_the_bot_works_near_its_last_move():
    assert next_reveal(["#0##0#"], 0, (5, 0)) == (5, 0)
    assert next_reveal(["#0##0#"], 0, (0, 0)) == (0, 0)


def wins(size, random):
    first = next_reveal(["#" * size.width] * size.height, size.mines, None)
    layout = deal(size, *first, random)
    mines = set(layout.grid.points(layout.mines))
    game = NaiveGame(
        ["".join(".*"[(x, y) in mines] for x in range(size.width)) for y in range(size.height)]
    )
    game.move("reveal", *first)
    while game.status == "playing":
        game.move("reveal", *next_reveal(game.picture(), size.mines, None))
    return game.status == "won"


def test_the_bot_wins_most_beginner_games():
    assert sum(wins(LEVELS["beginner"], Random(seed)) for seed in range(200)) >= 188
