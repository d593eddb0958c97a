from itertools import permutations
from random import Random

import pytest

from _livemines_core.coach.hard import deal_hard
from _livemines_core.coach.hint import advise
from _livemines_core.coach.stalls import Progress, simple_logic
from _livemines_core.deal import deal
from _livemines_core.grid import grid_of
from _livemines_core.layout import Layout
from _livemines_core.levels import LEVELS, Size
from tests.core.coach import brute_force
from tests.support.stalls import simple_play, stalls_in


@pytest.mark.parametrize(
    ("level", "least", "boards"), [("beginner", 1, 10), ("intermediate", 2, 4), ("expert", 3, 2)]
)
def test_a_hard_board_stalls_often_enough_and_the_coach_explains_each_stall(level, least, boards):
    random, size = Random(level), LEVELS[level]
    grid = grid_of(size.width, size.height)
    corners_first = [(0, 0), *random.sample(grid.points(grid.everything), boards - 1)]
    for first in corners_first:
        layout = Layout.from_bitmap(grid, deal_hard(size, *first, random))
        assert layout.size == size
        assert layout.blanks & grid.cell(*first)
        stalls = stalls_in(layout.rows(), first)
        assert len(stalls) >= least
        for rows in stalls:
            advice = advise(rows, size.mines)
            assert advice.pattern in ("deep", "counter")
            if advice.pattern == "deep":
                brute_force.check_reason(rows, size.mines, advice.reason)


def test_simple_logic_on_whole_bitboards_stops_where_the_rules_do():
    random = Random(1)
    for width, height in [*permutations((4, 5, 9), 2)] * 25:
        size = Size(width, height, width * height // 4)
        first = random.randrange(width), random.randrange(height)
        layout = deal(size, *first, random)
        points, opened, known = layout.grid.points, {first}, set()
        simple_play(width, height, set(points(layout.mines)), opened, known)
        assert (
            set(points(simple_logic(layout, Progress(layout.grid.cell(*first))).opened)) == opened
        )
