"""Five unequal friends play on handicap for many weeks."""

from collections import defaultdict
from functools import cache
from math import exp
from random import Random

import pytest

from _livemines_core.clubs.handicap import REMEMBERED_WEEKS, factors_of, par_of
from _livemines_core.clubs.tables import board_points, leaders, total
from _livemines_core.race_scoring import Run

# Seconds per 3BV, the spread of its logarithm, and how often they hit a mine.
FRIENDS = {
    "fast": (0.5, 0.12, 0.05),
    "good": (0.7, 0.14, 0.10),
    "fair": (1.0, 0.17, 0.15),
    "slow": (1.4, 0.20, 0.20),
    "new": (2.0, 0.22, 0.25),
}
WEEKS, BOARDS, BBBV = 26, 5, 60
# How many times slower than they could, by the week.
TRICKS = {
    "honest": lambda week: 1,
    "every other week": lambda week: 1 if week % 2 else 1.5,
    "three weeks in four": lambda week: 1 if week % 4 == 3 else 1.5,
    "whole seasons": lambda week: 1.6 if week // 6 % 2 else 1,
    "at first": lambda week: 2 if week < 2 else 1,
    "less and less": lambda week: max(1, 2 * 0.88**week),
}


def play(seed, trick, handicap):
    """Each friend's share of the weeks. The one called "good" plays the trick."""
    random, paces, won = Random(seed), defaultdict(list), defaultdict(list)
    for week in range(WEEKS):
        pars = {it: par_of(paces[it], sum(won[it][-REMEMBERED_WEEKS:])) for it in FRIENDS}
        factors, boards = factors_of(pars) if handicap else {}, []
        for name in FRIENDS:
            paces[name].append([])
        for _ in range(BOARDS):
            runs, board = {}, random.gauss(0, 0.1)
            for name, (usual, spread, losses) in FRIENDS.items():
                pace = usual * exp(board + random.gauss(0, spread))
                pace *= trick(week) if name == "good" else 1
                if random.random() < losses:
                    runs[name] = Run(0, 0, "lost", random.random())
                else:
                    runs[name] = Run(0, round(pace * BBBV * 1000), "won", 1)
                    paces[name][-1].append(pace)
            boards.append(board_points(runs, factors))
        winners = leaders(total(boards))
        for name in FRIENDS:
            won[name].append((name in winners) / len(winners))
    return {name: sum(weeks) / WEEKS for name, weeks in won.items()}


@cache
def shares(trick="honest", *, handicap=True, clubs=20):
    played = [play(seed, TRICKS[trick], handicap) for seed in range(clubs)]
    return {name: sum(it[name] for it in played) / clubs for name in FRIENDS}


def test_unequal_friends_win_about_equally_often():
    assert shares(handicap=False)["fast"] > 0.75
    assert all(0.14 < share < 0.26 for share in shares().values()), shares()


@pytest.mark.parametrize("trick", list(TRICKS)[1:])
def test_playing_slowly_on_purpose_does_not_pay(trick):
    assert shares(trick)["good"] < shares()["good"] + 0.015  # The noise of 20 clubs.
