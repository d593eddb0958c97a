from random import Random

import pytest

from _livemines_core.coach.no_guess import check_density, deal_no_guess, most_mines
from _livemines_core.grid import grid_of
from _livemines_core.layout import Layout
from _livemines_core.levels import LEVELS, Size
from _livemines_core.refusal import Refusal
from tests.core.coach import brute_force


@pytest.mark.parametrize("size", [Size(4, 4, 5), Size(5, 5, 7), Size(4, 9, 6), LEVELS["beginner"]])
def test_brute_force_clears_the_board_without_a_guess(size):
    random, grid = Random(1), grid_of(size.width, size.height)
    for _ in range(40):
        first = random.randrange(size.width), random.randrange(size.height)
        layout = Layout.from_bitmap(grid, deal_no_guess(size, *first, random))
        assert layout.size == size
        assert layout.blanks & grid.cell(*first)
        mines, opened = set(grid.points(layout.mines)), {first}
        while len(opened) < layout.safe.bit_count():
            rows = brute_force.picture(size.width, size.height, mines, opened)
            # Counting every arrangement is only feasible near the end, when it is needed.
            safe = (
                brute_force.easy_cells(rows)
                or brute_force.certain(rows)[0]
                or brute_force.certain(rows, size.mines)[0]
            )
            assert safe, rows
            opened |= safe


def test_a_search_that_runs_out_gives_an_error_and_no_board():
    with pytest.raises(Refusal, match="No board that needs no guess"):
        deal_no_guess(Size(30, 16, 105), 0, 0, Random(1), tries=1)


def test_every_level_is_allowed():
    for width, height, mines in LEVELS.values():
        assert mines <= most_mines(width, height)


@pytest.mark.parametrize(
    ("size", "cause"), [(Size(9, 9, 40), "from 1 to 22 mines"), (Size(100, 1, 5), "at least 4")]
)
def test_a_board_too_hard_to_prove_is_refused_with_the_range(size, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        check_density(size)
    assert refusal.value.code == "bad_message"
