from random import Random

import pytest

from _livemines_core.coach.counting import arrangements
from _livemines_core.coach.odds import risk_of_opening
from _livemines_core.coach.position import Position, union
from tests.core.coach import brute_force


def test_the_risk_of_opening_several_cells_agrees_with_brute_force():
    for seed in range(400):
        rows, total = brute_force.random_position(seed)
        found, covered = brute_force.arrangements(rows, total)
        chosen = Random(seed).sample(sorted(covered), min(len(covered), 1 + seed % 3))
        position = Position.read(rows, total)
        cells = union(position.grid.cell(*point) for point in chosen)
        survived = sum(mines.isdisjoint(chosen) for mines in found)
        assert (arrangements(position), arrangements(position, cells)) == (len(found), survived)
        assert risk_of_opening(position, cells) == pytest.approx(1 - survived / len(found))
