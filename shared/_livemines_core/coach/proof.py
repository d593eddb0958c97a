"""The easiest proof that some cell is safe, or that one is a mine."""

from ..grid import Cells, indices
from ..protocol.coach import Pattern
from .logic import witnesses
from .patterns import EASIEST_FIRST, Deduction
from .position import Clue, Position, reduced, union

Proof = list[Deduction]
"""Steps that find mines, in order, and then the one that finds safe cells."""

_FEW_MINES = 15
_MOST_DEEP_TRIALS = 12


def easiest_proof(position: Position, safe: Cells, near: tuple[int, int] = (0, 0)) -> Proof:
    """`safe` is every certainly safe cell, and has at least one. Ties go to the nearest proof."""
    found: list[Deduction] = []
    known = 0
    while True:
        clues = reduced(position.clues, 0, known)
        steps = _easiest_steps(clues, position.grid.stride)
        if not steps or any(step.safe for step in steps):
            break
        for step in steps:
            if step.mines & ~known:
                found.append(step)
                known |= step.mines

    endings = (
        [step for step in steps if step.safe]
        or _plain_count(position, clues, safe, known)
        or _deep(clues, safe)
        or [Deduction("counter", tuple(clues), safe, 0)]
    )
    return min(
        (_with_premises(position, ending, found) for ending in endings),
        key=lambda proof: (
            sum(len(step.clues) for step in proof if step.pattern != "full"),
            len(proof),
            position.distance(proof[-1].safe.bit_length() - 1, near),
        ),
    )


def numbers_proving_mine(position: Position, mine: Cells) -> list[Clue]:
    """One number if one is enough. Empty if the proof needs the total of mines."""
    for clue in position.clues:
        if clue.cells & mine and clue.need == clue.cells.bit_count():
            return [clue]
    return witnesses(mine, position.clues, mine=True)


def pattern_proving_mine(position: Position, mine: Cells) -> Pattern:
    """The hardest step that the proof of a certain mine cannot do without."""
    safe = mines = 0
    hardest = 0
    while not mines & mine:
        clues = reduced(position.clues, safe, mines)
        found = (list(find(clues, position.grid.stride)) for find in EASIEST_FIRST)
        rank, steps = next(((rank, it) for rank, it in enumerate(found) if it), (0, []))
        if not steps:
            return "deep" if witnesses(mine, position.clues, mine=True) else "counter"
        if rank >= hardest:
            hardest, pattern = rank, steps[0].pattern
        safe |= union(step.safe for step in steps)
        mines |= union(step.mines for step in steps)
    return pattern


def _easiest_steps(clues: list[Clue], stride: int) -> list[Deduction]:
    for find in EASIEST_FIRST:
        if steps := list(find(clues, stride)):
            return steps
    return []


def _plain_count(
    position: Position, clues: list[Clue], safe: Cells, known: Cells
) -> list[Deduction]:
    """Numbers that share no cell and between them need every mine that is left."""
    unknown = position.covered ^ known
    if position.total - known.bit_count() > _FEW_MINES:
        return []
    trials: list[tuple[tuple[Clue, ...], Cells]] = [((), 0)]
    seen: set[Cells] = set()
    while trials:
        chosen, taken = trials.pop()
        if doubtful := unknown & ~safe & ~taken:
            cell = doubtful & -doubtful
            for clue in clues:
                if clue.cells & cell and not clue.cells & taken and taken | clue.cells not in seen:
                    seen.add(taken | clue.cells)
                    trials.append(((*chosen, clue), taken | clue.cells))
        elif spare := unknown ^ taken:
            return [Deduction("counter", chosen, spare, 0)]
    return []


def _deep(clues: list[Clue], safe: Cells) -> list[Deduction]:
    steps: list[Deduction] = []
    for at in indices(safe & union(clue.cells for clue in clues)):
        if len(steps) < _MOST_DEEP_TRIALS and (needed := witnesses(1 << at, clues)):
            steps.append(Deduction("deep", tuple(sorted(needed)), 1 << at, 0))
    return steps


def _with_premises(position: Position, ending: Deduction, found: list[Deduction]) -> Proof:
    """The ending, after only those earlier steps whose mines it subtracts."""
    proof = [ending]
    wanted = position.covered if ending.pattern == "counter" else _subtracted(position, ending)
    for step in reversed(found):
        if step.mines & wanted:
            proof.append(step)
            wanted = wanted & ~step.mines | _subtracted(position, step)
    return proof[::-1]


def _subtracted(position: Position, step: Deduction) -> Cells:
    spread, covered = position.grid.spread, position.covered
    return union(spread(1 << clue.at) & covered ^ clue.cells for clue in step.clues)
