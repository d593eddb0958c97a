"""Each move, named by the easiest proof that the board then gave for it."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from ..coach.logic import propagate, witnesses
from ..coach.odds import odds_of
from ..coach.patterns import EASIEST_FIRST, Deduction
from ..coach.position import Clue, reduced, union
from ..coach.proof import Proof
from ..coach.review import PlayedMove
from ..events import Kind
from ..game import Game
from ..grid import Cells, Grid, indices
from ..protocol.coach import Pattern

EASY: tuple[Pattern, ...] = ("full", "satisfied")

_BY_DIFFICULTY = ("full", "satisfied", "1-1", "1-2-1", "1-2-2-1", "pair")
_NEARBY = 5  # Most proofs lie within this many cells of their move, and are cheap to find there.


class ReadMove(NamedTuple):
    played: PlayedMove
    pattern: Pattern | None  # None if the move opened nothing and placed no flag.
    target: Cells  # The cells that needed that pattern.
    known: Cells  # The mines that single numbers or earlier moves had proved.
    easy: Cells  # The covered cells that single numbers then showed to be safe.

    @property
    def is_flag(self) -> bool:
        return self.played.event.kind is Kind.FLAG

    def nearest_easy_move(self, point: tuple[int, int]) -> float | None:
        cells = self.played.before.facts.grid.points(self.easy)
        return min((dist(point, cell) for cell in cells), default=None)


def read_moves(moves: Sequence[PlayedMove]) -> Iterator[ReadMove]:
    """The moves after the first opening. A mine stays known, so a deduction is needed once."""
    clues: list[Clue] = []
    seen = safe = mines = 0
    last: Deduction | None = None
    for move in moves:
        game = move.before
        if not game.opened:
            continue
        clues += clues_of(game, game.opened ^ seen)
        seen = game.opened
        settled = propagate(clues, safe | seen, mines)
        assert settled
        safe, mines, clues = settled
        flagged = flagged_by(move)
        cells = move.clicked | flagged
        target = flagged & ~mines | move.clicked & ~safe
        read = ReadMove(move, None, target or cells, mines, safe & ~seen)
        if not cells:
            yield read
        elif last and (last.mines if flagged else last.safe) & cells == cells:
            yield read._replace(pattern=last.pattern)
        elif not target:
            last = None
            yield read._replace(pattern="full" if flagged else "satisfied")
        else:
            proof = proof_of(read, sorted(clues)) or counted_proof(read)
            last = hardest(proof) if proof else None
            mines |= union(step.mines for step in proof)
            yield read._replace(pattern=last.pattern if last else "guess")


def proof_of(move: ReadMove, clues: list[Clue]) -> Proof:
    """The steps of one or two numbers that settle the move. Empty if there are none."""
    if _is_wrong(move):
        return []
    grid, point = move.played.before.facts.grid, move.played.point
    near = [it for it in clues if dist(divmod(it.at, grid.stride)[::-1], point) <= _NEARBY]
    return _search(grid, near, move.target) or _search(grid, clues, move.target)


def counted_proof(move: ReadMove) -> Proof:
    """One `deep` or `counter` step, or none if the move was a guess."""
    if _is_wrong(move):
        return []
    position, target = move.played.position(), move.target
    odds = odds_of(position)
    if target & ~(odds.mines if move.is_flag else odds.safe):
        return []
    clues = reduced(position.clues, 0, move.known)
    needed = witnesses(target & -target, clues, mine=move.is_flag)
    safe, mines = (0, target) if move.is_flag else (target, 0)
    if needed:
        return [Deduction("deep", tuple(needed), safe, mines)]
    return [Deduction("counter", (), odds.safe, mines)]  # It settles its cells all at once.


def _is_wrong(move: ReadMove) -> bool:
    """A wrong move has no proof, which spares the search for one."""
    layout = move.played.before.facts.layout
    assert layout
    return bool(move.target & (layout.safe if move.is_flag else layout.mines))


def hardest(proof: Proof) -> Deduction:
    return max(proof, key=lambda step: _difficulty(step.pattern))


def _difficulty(pattern: Pattern) -> int:
    return _BY_DIFFICULTY.index(pattern) if pattern in _BY_DIFFICULTY else len(_BY_DIFFICULTY)


def clues_of(game: Game, opened: Cells) -> list[Clue]:
    """What some newly opened cells add. Reading the whole board at each move would be slow."""
    grid, layout = game.facts.grid, game.facts.layout
    assert layout
    return [
        Clue(at, grid.spread(1 << at) & ~game.opened, int(layout.digits[at]))
        for at in indices(opened & grid.spread(grid.everything ^ game.opened))
    ]


def flagged_by(move: PlayedMove) -> Cells:
    game = move.before
    if move.event.kind is not Kind.FLAG:
        return 0
    return game.facts.grid.cell(*move.point) & ~(game.opened | game.flags)


def _search(grid: Grid, clues: list[Clue], target: Cells) -> Proof:
    """Always takes the easiest step that is left, so no step is harder than it has to be."""
    found: Proof = []
    settled = 0
    while target & ~settled:
        steps = _easiest(clues, grid.stride)
        if not steps:
            return []
        # A step that settles the move itself goes first, so that the proof takes no detour.
        for step in sorted(steps, key=lambda step: not (step.safe | step.mines) & target):
            if (step.safe | step.mines) & ~settled and target & ~settled:
                found.append(step)
                settled |= step.safe | step.mines
        clues = reduced(clues, union(it.safe for it in steps), union(it.mines for it in steps))
    return _needed(grid, found, target)


def _easiest(clues: list[Clue], stride: int) -> list[Deduction]:
    return next((steps for find in EASIEST_FIRST if (steps := list(find(clues, stride)))), [])


def _needed(grid: Grid, found: Proof, target: Cells) -> Proof:
    proof: Proof = []
    for step in reversed(found):
        if (cells := step.safe | step.mines) & target:
            proof.append(step)
            subtracted = union(grid.spread(1 << clue.at) ^ clue.cells for clue in step.clues)
            target = target & ~cells | subtracted
    return proof[::-1]
