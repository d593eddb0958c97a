"""What a puzzle asks for, and why its answer is right. Call `explanation` in a worker process."""

from ..coach.odds import Odds, odds_of
from ..coach.patterns import full
from ..coach.position import Position
from ..coach.proof import Proof, easiest_proof
from ..coach.sentences import fields, paragraph, percent, place
from ..coach.wording import explain, reason_of
from ..protocol.base import Point
from ..protocol.coach import Area, DrillPattern
from ..protocol.puzzles import Explanation
from ..text import Text
from .puzzle import Puzzle

_OPEN = Text("coach.task.open_one", "Open a safe cell.")
_TASKS: dict[DrillPattern, Text] = {
    "full": Text("coach.task.full", "Find a number with just enough covered neighbours."),
    "satisfied": Text("coach.task.satisfied", "Find a number that already has its mines."),
    "1-1": Text("coach.task.11", "Find the 1-1."),
    "1-2-1": Text("coach.task.121", "Find the 1-2-1."),
    "1-2-2-1": Text("coach.task.1221", "Find the 1-2-2-1."),
    "pair": Text("coach.task.pair", "Compare two numbers that share covered cells."),
    "counter": Text("coach.task.counter", "Use the mine counter."),
    "deep": Text("coach.task.deep", "Weigh several numbers together."),
    "guess": Text("coach.task.guess", "No cell is safe. Open one with the best odds."),
    "chord": Text(
        "coach.task.chord",
        "Chord a number that has all its flags and still touches a covered cell.",
    ),
}


def task_of(puzzle: Puzzle, look: Area | None = None) -> Text:
    if puzzle.pattern is None:
        task = Text("coach.task.certain", "Open a cell that is certainly safe.")
        return paragraph(task, where_to_look(look) if look else None)
    task = _TASKS[puzzle.pattern]
    if puzzle.pattern == "full":
        return paragraph(task, Text("coach.task.flag_one", "Flag a mine."))
    return task if puzzle.pattern in ("guess", "chord") else paragraph(task, _OPEN)


def where_to_look(area: Area) -> Text:
    return Text(
        "coach.where",
        "Look at rows {first_row} to {last_row}, columns {first_column} to {last_column}.",
        first_row=area.y + 1,
        last_row=area.y + area.height,
        first_column=area.x + 1,
        last_column=area.x + area.width,
    )


def explanation(puzzle: Puzzle, move: Point | None, near: Point | None = None) -> Explanation:
    """Of the easiest proofs, it gives the one nearest to `near`, or else to the move."""
    position = puzzle.position()
    odds, reason = odds_of(position), None
    if puzzle.pattern == "chord":
        text = Text(
            "coach.drill.chord",
            "A number with as many flags as it counts opens all its other neighbours in one click.",
        )
    elif puzzle.pattern == "guess":
        text = _best_odds(puzzle, position, odds)
    else:
        proof = _proof(puzzle, position, odds, near or move or (0, 0))
        text, reason = explain(position, proof), reason_of(position, proof)
    return Explanation(
        answers=puzzle.answers,
        cells=puzzle.outcome(move) if move in puzzle.answers else [],
        risk=odds.risk.get(position.grid.cell(*move).bit_length() - 1) if move else None,
        reason=reason,
        **fields(text=text),
    )


def _proof(puzzle: Puzzle, position: Position, odds: Odds, near: Point) -> Proof:
    if puzzle.pattern != "full":
        return easiest_proof(position, odds.safe, near)
    steps = full(position.clues, position.grid.stride)
    wanted = position.grid.cell(*near)
    return [
        min(steps, key=lambda it: (not it.mines & wanted, position.distance(it.clues[0].at, near)))
    ]


def _best_odds(puzzle: Puzzle, position: Position, odds: Odds) -> Text:
    others = (risk for at, risk in odds.risk.items() if position.point(at) not in puzzle.answers)
    return Text(
        "coach.drill.guess",
        "The chance of a mine is {risk} at row {row}, column {column}, "
        "and the next best odds are {next_risk}.",
        risk=percent(min(odds.risk.values())),
        next_risk=percent(min(others)),
        **place(puzzle.answers[0]),
    )
