from random import Random

from _livemines_core.coach.strategy import next_reveal, rough_reveal
from bench.win_rate import wins
from tests.core.coach import brute_force


def test_the_bot_never_guesses_while_a_cell_is_safe_and_never_opens_a_certain_mine():
    for seed in range(300):
        rows, total = brute_force.random_position(seed)
        safe, mines = brute_force.certain(rows, total)
        covered = set(brute_force.cells(rows, "#"))
        assert next_reveal(rows, total, None) in (safe or covered - mines)
        assert rough_reveal(rows, total) in covered


def test_the_bot_works_near_its_last_move():
    assert next_reveal(["#0##0#"], 0, (5, 0)) == (5, 0)
    assert next_reveal(["#0##0#"], 0, (0, 0)) == (0, 0)


def test_the_bot_wins_most_beginner_games():
    assert sum(wins("beginner", Random(seed)) for seed in range(200)) >= 188
