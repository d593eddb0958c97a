"""Positions to practise on, found by playing small boards until the pattern is the easiest move."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from .. import view
from ..deal import deal
from ..events import KIND_OF_ACTION, Event, Header
from ..game import Game, apply, begin
from ..grid import Cells, indices
from ..levels import Size
from ..protocol.coach import Drill, DrillPattern
from ..text import Text
from .hint import guess_of
from .logic import propagate
from .odds import Odds, odds_of, risk_rows
from .patterns import full
from .position import Position, union
from .proof import Proof, easiest_proof
from .sentences import fields, paragraph, percent, place
from .strategy import CLEARLY_WORSE, least_risky
from .wording import explain, reason_of

_SIZE = Size(8, 7, 11)
_BASICS = ("full", "satisfied", "chord")
# Larger drills take long calculation, and no longer train recognition.
_MOST_NUMBERS = 4
_MOST_CELLS_TO_WEIGH = 12
# A drill that takes all its answers carries the odds after each subset of them.
_MOST_ANSWERS_NEEDED = 4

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


def make_drill(pattern: DrillPattern, random: Random) -> Drill:
    while True:
        for game in _stages(random, stuck_only=pattern not in _BASICS):
            if drill := _pose(pattern, game, random):
                return drill


def _stages(random: Random, *, stuck_only: bool) -> Iterator[Game]:
    """The positions of one random game. `stuck_only` skips those that one number can advance."""
    start = random.randrange(_SIZE.width), random.randrange(_SIZE.height)
    layout = deal(_SIZE, *start, random)
    game = begin(
        Header(
            format=1,
            id="drill",
            owner="",
            created_at=0,
            level="custom",
            size=_SIZE,
            bitmap=layout.bitmap().hex(),
            start=start,
        )
    )
    while left := layout.safe ^ game.opened:
        settled = propagate(_position(game).clues)
        easy = settled.safe if settled else 0
        if not (easy and stuck_only):
            yield game
        rim = left & layout.grid.spread(game.opened)
        seeds = easy or 1 << random.choice(indices(rim or left))
        game = game._replace(opened=game.opened | layout.flood(seeds, left))


def _pose(pattern: DrillPattern, game: Game, random: Random) -> Drill | None:
    position = _position(game)
    plain = list(full(position.clues, position.grid.stride))
    if pattern in _BASICS and not plain:
        return None
    odds = odds_of(position)
    if pattern == "full":
        return _proof_drill(pattern, game, odds, [random.choice(plain)])
    if pattern == "chord":
        some = random.sample(plain, (len(plain) + 3) // 4)
        return _chord_drill(game._replace(flags=union(step.mines for step in some)), odds)
    game = game._replace(flags=union(step.mines for step in plain))
    if not odds.safe:
        return _guess_drill(game, odds) if pattern == "guess" else None
    proof = easiest_proof(position, odds.safe)
    direct = all(step.pattern == "full" for step in proof[:-1])
    if direct and proof[-1].pattern == pattern and len(proof[-1].clues) <= _MOST_NUMBERS:
        return _proof_drill(pattern, game, odds, proof)
    return None


def _proof_drill(pattern: DrillPattern, game: Game, odds: Odds, proof: Proof) -> Drill:
    # Any certain cell is a right answer, even one that a harder pattern proves.
    flagging = pattern == "full"
    answers, shown = (odds.mines, proof[-1].mines) if flagging else (odds.safe, proof[-1].safe)
    count = answers.bit_count()
    need_all = answers == shown and 1 < count <= _MOST_ANSWERS_NEEDED
    position = _position(game)
    goal = _goal(flagging, count if need_all else 1)
    drill = _drill(pattern, game, odds, answers, explain(position, proof), goal)
    drill.reason = reason_of(position, proof)
    if need_all:
        drill.need = "all"
        drill.later_probability = None if flagging else _later_odds(game, drill)
    return drill


def _goal(flagging: bool, count: int) -> Text:
    if flagging:
        return Text(
            "coach.task.flag",
            ("Flag a mine.", "Flag the {count} mines that this proves."),
            count=count,
        )
    return Text(
        "coach.task.open",
        ("Open a safe cell.", "Open the {count} safe cells that this proves."),
        count=count,
    )


def _later_odds(game: Game, drill: Drill) -> list[list[list[float | None]]]:
    """An opened answer shows new numbers, so the next move is judged by new odds."""
    grid = game.facts.grid
    floods = [union(grid.cell(x, y) for x, y, _ in cells) for cells in drill.outcomes]
    partial = {union(some) for size in range(1, len(floods)) for some in combinations(floods, size)}
    positions = [_position(game._replace(opened=game.opened | more)) for more in sorted(partial)]
    return [risk_rows(position, odds_of(position).risk) for position in positions]


def _chord_drill(game: Game, odds: Odds) -> Drill | None:
    answers = union(
        1 << at
        for at, cells, need in _position(game).clues
        if (cells & game.flags).bit_count() == need and cells & ~game.flags
    )
    text = Text(
        "coach.drill.chord",
        "A number with as many flags as it counts opens all its other neighbours in one click.",
    )
    return _drill("chord", game, odds, answers, text) if answers else None


def _guess_drill(game: Game, odds: Odds) -> Drill | None:
    position, answers = _position(game), least_risky(odds)
    best = guess_of(position, odds)
    others = [odds.risk[at] for at in indices(position.covered & ~odds.mines & ~answers)]
    weighed = len(others) + answers.bit_count()
    if not others or min(others) < best.risk + CLEARLY_WORSE or weighed > _MOST_CELLS_TO_WEIGH:
        return None
    text = Text(
        "coach.drill.guess",
        "The chance of a mine is {risk} at row {row}, column {column}, "
        "and the next best odds are {next_risk}.",
        risk=percent(best.risk),
        next_risk=percent(min(others)),
        **place(best.cell),
    )
    return _drill("guess", game, odds, answers, text)


def _drill(
    pattern: DrillPattern,
    game: Game,
    odds: Odds,
    answers: Cells,
    text: Text,
    goal: Text | None = None,
) -> Drill:
    position = _position(game)
    drill = Drill(
        pattern=pattern,
        width=_SIZE.width,
        height=_SIZE.height,
        rows=view.rows(game),
        mines_left=_SIZE.mines - game.flags.bit_count(),
        action="flag" if pattern == "full" else "chord" if pattern == "chord" else "reveal",
        answers=position.grid.points(answers),
        need="any",
        outcomes=[],
        probability=risk_rows(position, odds.risk),
        **fields(task=paragraph(_TASKS[pattern], goal), explanation=text),
    )
    for x, y in drill.answers:
        after = apply(game, Event(KIND_OF_ACTION[drill.action], 0, 0, x, y))
        # The best guess is right even when it would lose, so it is not played out.
        changed = 0 if pattern == "guess" else after.opened ^ game.opened
        if drill.action == "flag":
            changed = after.flags ^ game.flags
        drill.outcomes.append(view.cells(after, changed))
    return drill


def _position(game: Game) -> Position:
    return Position.read(view.rows(game), _SIZE.mines)
