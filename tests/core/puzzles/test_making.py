from random import Random
from typing import get_args

import pytest

from _livemines_core.coach.guess_advice import GuessAdvice
from _livemines_core.coach.hint import advise
from _livemines_core.coach.odds import odds_of
from _livemines_core.coach.position import Position
from _livemines_core.protocol.coach import DrillPattern
from _livemines_core.puzzles.drills import with_answers
from _livemines_core.puzzles.explaining import explanation
from _livemines_core.puzzles.making import make_drill, make_rated
from _livemines_core.puzzles.rating import NEAR
from tests.core.coach import brute_force


@pytest.mark.parametrize("pattern", get_args(DrillPattern))
def test_a_drill_poses_its_pattern_and_accepts_every_right_answer(pattern):
    drills = [with_answers(make_drill(pattern, Random(seed))) for seed in range(5)]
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
            position = Position.read(rows, total)
            judge = GuessAdvice(position, odds_of(position))
            for cell in brute_force.cells(rows, "#"):
                assert judge.is_poor(position.grid.cell(*cell)) != (cell in drill.answers)
        else:
            assert (advice.pattern, advice.safe) == (pattern, drill.answers)
            for answer, cells in zip(drill.answers, drill.outcomes, strict=True):
                assert answer in [(x, y) for x, y, character in cells if character.isdigit()]


@pytest.mark.parametrize(
    ("target", "patterns"),
    [
        (700, {"satisfied"}),
        (1150, {"1-1", "1-2-1", "1-2-2-1"}),
        (1900, {"pair", "counter", "deep"}),
    ],
)
def test_a_rated_puzzle_needs_the_logic_of_its_rating_and_takes_every_safe_cell(target, patterns):
    for seed in range(5):
        puzzle, rating = make_rated(target, Random(seed))
        advice = advise(puzzle.rows, puzzle.mines)
        assert abs(rating - target) <= NEAR
        assert advice.pattern in patterns
        assert set(brute_force.cells(puzzle.rows, "F")) <= set(advice.mines)
        covered = brute_force.cells(puzzle.rows, "#F")
        assert [cell for cell in covered if puzzle.is_right(cell)] == advice.safe
        assert len(advice.safe) < len(brute_force.cells(puzzle.rows, "#")) / 2
        explained = explanation(puzzle, answer := advice.safe[0])
        brute_force.check_reason(puzzle.rows, puzzle.mines, explained.reason)
        mines = brute_force.around(answer) & set(brute_force.cells(puzzle.board, "F*"))
        assert (*answer, str(len(mines))) in explained.cells
