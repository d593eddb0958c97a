"""The `drill` message: a puzzle together with its answers, for a program that judges by itself."""

from ..coach.odds import odds_of, risk_rows
from ..coach.sentences import fields
from ..protocol.coach import Drill
from .explaining import explanation, task_of
from .puzzle import Puzzle


def with_answers(puzzle: Puzzle) -> Drill:
    assert puzzle.pattern
    position, explained = puzzle.position(), explanation(puzzle, None)
    return Drill(
        pattern=puzzle.pattern,
        width=position.grid.width,
        height=position.grid.height,
        rows=puzzle.rows,
        mines_left=puzzle.mines - position.flags.bit_count(),
        action=puzzle.action,
        answers=puzzle.answers,
        need="any",
        outcomes=[puzzle.outcome(answer) for answer in puzzle.answers],
        probability=risk_rows(position, odds_of(position).risk),
        explanation=explained.text,
        explanation_phrase=explained.text_phrase,
        reason=explained.reason,
        **fields(task=task_of(puzzle)),
    )
