"""Positions to practise on, found by playing small boards until the pattern is the easiest move."""

from collections.abc import Iterator
from random import Random

from .. import view
from ..deal import deal
from ..events import KIND_OF_ACTION, Event, Header
from ..game import Game, apply, begin
from ..grid import Cells, indices
from ..levels import Size
from ..protocol.coach import Drill, DrillPattern
from .hint import guess_of
from .logic import propagate
from .odds import Odds, odds_of, risk_rows
from .patterns import full
from .position import Position, place, union
from .proof import Proof, easiest_proof
from .strategy import least_risky
from .wording import percent, reason_of

_SIZE = Size(8, 7, 11)
_BASICS = ("full", "satisfied", "chord")
# Beyond these, a drill is a long sum rather than something to see.
_MOST_NUMBERS = 4
_MOST_CELLS_TO_WEIGH = 12
_CLEAR_LEAD = 0.05

_TASKS: dict[DrillPattern, str] = {
    "full": "Find a number with just enough covered neighbours",
    "satisfied": "Find a number that already has its mines",
    "1-1": "Find the 1-1",
    "1-2-1": "Find the 1-2-1",
    "1-2-2-1": "Find the 1-2-2-1",
    "pair": "Compare two numbers that share covered cells",
    "counter": "Use the mine counter",
    "deep": "Weigh several numbers together",
    "guess": "No cell is safe. Open one with the best odds.",
    "chord": "Chord a number that has all its flags and still touches a covered cell.",
}


def make_drill(pattern: DrillPattern, random: Random) -> Drill:
    while True:
        for game in _stages(random, stuck_only=pattern not in _BASICS):
            if drill := _pose(pattern, game, random):
                return drill


def _stages(random: Random, *, stuck_only: bool) -> Iterator[Game]:
    """One game as it unfolds, or only where single numbers settle nothing more."""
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
    reason = reason_of(_position(game), proof)
    drill = _drill(pattern, game, odds, answers, reason.text)
    drill.reason = reason
    deed, thing = ("flag", "mine") if flagging else ("open", "safe cell")
    if answers == shown and answers.bit_count() > 1:
        drill.need = "all"
        drill.task += f", and {deed} the {answers.bit_count()} {thing}s that this proves."
    else:
        drill.task += f", and {deed} a {thing}."
    return drill


def _chord_drill(game: Game, odds: Odds) -> Drill | None:
    answers = union(
        1 << at
        for at, cells, need in _position(game).clues
        if (cells & game.flags).bit_count() == need and cells & ~game.flags
    )
    text = "A number with as many flags as it counts opens all its other neighbours in one click."
    return _drill("chord", game, odds, answers, text) if answers else None


def _guess_drill(game: Game, odds: Odds) -> Drill | None:
    position, answers = _position(game), least_risky(odds)
    best = guess_of(position, odds)
    others = [odds.risk[at] for at in indices(position.covered & ~odds.mines & ~answers)]
    weighed = len(others) + answers.bit_count()
    if not others or min(others) < best.risk + _CLEAR_LEAD or weighed > _MOST_CELLS_TO_WEIGH:
        return None
    text = (
        f"The chance of a mine is {percent(best.risk)} at {place(best.cell)}, "
        f"and the next best odds are {percent(min(others))}."
    )
    return _drill("guess", game, odds, answers, text)


def _drill(pattern: DrillPattern, game: Game, odds: Odds, answers: Cells, text: str) -> Drill:
    position = _position(game)
    drill = Drill(
        pattern=pattern,
        width=_SIZE.width,
        height=_SIZE.height,
        rows=view.rows(game),
        mines_left=_SIZE.mines - game.flags.bit_count(),
        task=_TASKS[pattern],
        action="flag" if pattern == "full" else "chord" if pattern == "chord" else "reveal",
        answers=position.grid.points(answers),
        need="any",
        outcomes=[],
        probability=risk_rows(position, odds.risk),
        explanation=text,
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
