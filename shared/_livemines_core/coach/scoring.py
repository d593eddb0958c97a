"""Scoring guesses by the move after them, where there are too many lines to play them all."""

from collections.abc import Iterator

from ..grid import Cells, indices
from .counting import Layouts
from .position import Clue

_INLAND_CANDIDATES = 10
_MOST_STEPS = 150_000

# A position's worth, where plenty of safe moves are worth 1. Each safe move may lead nowhere.
_WORTH_OF_SAFE_MOVES = (0.93, 0.95, 0.975, 0.99, 1.0)
_SECOND_CHOICE = 0.2


class Scores:
    def __init__(self, layouts: Layouts, spared: dict[int, float]) -> None:
        self._layouts = layouts
        self._steps = 0
        # A risk that would have to be taken later anyway costs nothing now.
        self._safety = {
            at: (1 - risk) / (1 - min(spared.get(at, 0), risk)) for at, risk in layouts.risk.items()
        }

    def best(self, among: Cells) -> tuple[int, float]:
        """The cell with the best score, and that score."""
        candidates = sorted(self._candidates(among), key=lambda at: -self._safety[at])
        best, most, self._steps = candidates[0], 0.0, 0
        for at in candidates:
            if self._safety[at] <= most or self._steps > _MOST_STEPS:
                break
            if (score := self.of(at, most)) > most:
                best, most = at, score
        return best, most

    def of(self, at: int, to_beat: float = 0) -> float:
        """Roughly, how often a guess wins, beside a free move. Up to `to_beat`, an upper bound."""
        layouts, cell = self._layouts, 1 << at
        around = layouts.grid.spread(cell) & layouts.undecided ^ cell
        survivals = layouts.count - next(mined for cells, mined in layouts.tallies if cells & cell)
        score, unseen = self._safety[at], survivals
        for number in range(around.bit_count() + 1):
            after = layouts.assuming(cell, 0, Clue(at, around, number))
            self._steps += after.cost
            if after.count:
                score -= after.count / survivals * self._safety[at] * (1 - _worth(after, cell))
                unseen -= after.count
                if not unseen or score <= to_beat:
                    break
        return score

    def _candidates(self, among: Cells) -> list[int]:
        layouts = self._layouts
        inland: dict[tuple[int, float, Cells], int] = {}
        for at in indices(among & layouts.inland):
            around = layouts.grid.spread(1 << at) & layouts.undecided
            rank = (around & layouts.inland).bit_count(), -self._safety[at]
            inland.setdefault((*rank, around & ~layouts.inland), at)
        # Inland cells are equally safe, and those with few inland neighbours tell most.
        cells = [inland[kind] for kind in sorted(inland)[:_INLAND_CANDIDATES]]
        cells += indices(among & ~layouts.inland)
        # A cell that can show only one number tells nothing, so it can wait.
        return [at for at in cells if layouts.unexplained(1 << at)] or cells


def _worth(layouts: Layouts, opened: Cells) -> float:
    """By the safe moves that tell something new, or else by the next guess's odds."""
    safe, mines = layouts.safe & ~opened, 0
    for cells, mined in layouts.tallies:
        if not mined:
            safe |= cells
        elif mined == layouts.count:
            mines |= cells
    if safe | mines:
        moves = sum(bool(layouts.unexplained(1 << at) & ~(safe | mines)) for at in indices(safe))
        if moves:
            return _WORTH_OF_SAFE_MOVES[min(moves, len(_WORTH_OF_SAFE_MOVES) - 1)]
    if layouts.count == 1:
        return 1
    chances = _chances(layouts, safe | mines)
    best = next(chances, 0.5)
    blend = best + _SECOND_CHOICE * (next(chances, best) - best)
    return blend * _WORTH_OF_SAFE_MOVES[0]


def _chances(layouts: Layouts, certain: Cells) -> Iterator[float]:
    """Of surviving each guess that tells something new, the best first."""
    for cells, mined in sorted(layouts.tallies, key=lambda tally: tally[1]):
        cells &= ~certain
        while cell := cells & -cells:
            cells ^= cell
            if layouts.unexplained(cell) & ~certain:
                yield 1 - mined / layouts.count
