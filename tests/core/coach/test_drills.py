from itertools import chain, combinations
from random import Random
from typing import get_args

import pytest

from _livemines_core.coach.drills import make_drill
from _livemines_core.coach.hint import advise
from _livemines_core.protocol.coach import DrillPattern
from tests.core.coach import brute_force


@pytest.mark.parametrize("pattern", get_args(DrillPattern))
def test_a_drill_poses_its_pattern_and_accepts_every_right_answer(pattern):
    drills = [make_drill(pattern, Random(seed)) for seed in range(5)]
    assert len({tuple(drill.rows) for drill in drills}) == 5
    for drill in drills:
        rows, flags = drill.rows, set(brute_force.cells(drill.rows, "F"))
        total = drill.mines_left + len(flags)
        advice = advise(rows, total)
        assert flags <= set(advice.mines)
        assert len(drill.outcomes) == len(drill.answers) > 0
        if drill.reason:
            assert drill.reason.pattern == pattern
            brute_force.check_reason(rows, total, drill.reason)

        if pattern == "chord":
            covered = set(brute_force.cells(rows, "#"))
            assert drill.answers == [
                (x, y)
                for x, y in brute_force.cells(rows, "12345678")
                if len((near := brute_force.around((x, y))) & flags) == int(rows[y][x])
                and near & covered
            ]
            assert all(cells and all(c.isdigit() for *_, c in cells) for cells in drill.outcomes)
        elif pattern == "full":
            assert (drill.action, drill.answers) == ("flag", advice.mines)
            assert drill.outcomes == [[(x, y, "F")] for x, y in drill.answers]
        elif pattern == "guess":
            assert advice.guess.cell in drill.answers
            for x, y in drill.answers:
                assert advice.probability[y][x] == pytest.approx(advice.guess.risk)
        else:
            assert (advice.pattern, advice.safe) == (pattern, drill.answers)
            for answer, cells in zip(drill.answers, drill.outcomes, strict=True):
                assert answer in [(x, y) for x, y, character in cells if character.isdigit()]


def test_a_drill_with_several_answers_has_the_odds_after_each_of_them():
    drills = (make_drill("1-1", Random(seed)) for seed in range(200))
    drill = next(it for it in drills if it.need == "all" and len(it.answers) == 3)
    total = drill.mines_left + len(brute_force.cells(drill.rows, "F"))
    for some in [*combinations(drill.outcomes, 1), *combinations(drill.outcomes, 2)]:
        rows = [list(row) for row in drill.rows]
        for x, y, character in chain(*some):
            rows[y][x] = character
        assert advise(list(map("".join, rows)), total).probability in drill.later_probability
