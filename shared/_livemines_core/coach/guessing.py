"""The guess that wins most, and whether another is clearly worse.

The method follows the one that David Hill describes for JSMinesweeper.
"""

from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Literal, NamedTuple

from ..grid import Cells, indices
from .counting import Layouts
from .endgame import Endgame
from .fifty_fifty import FiftyFifties, fifty_fifties
from .groups import TooCostly
from .pocket import share_kept_in_pocket
from .scoring import Scores

_CLEARLY_WORSE = Fraction(1, 20)
_BENEFIT_OF_THE_DOUBT = 0.05

Why = Literal["fifty_fifty", "every_line", "walled_in", "spares_fifty_fifty", "tells_more"]


class Choice(NamedTuple):
    at: int
    why: Why


class _Solved(NamedTuple):
    cells: Cells
    endgame: Endgame
    at: int
    win: Fraction


class Guesses:
    """The guesses of a position that has no safe cell. Any of this may raise `TooCostly`."""

    def __init__(self, layouts: Layouts) -> None:
        self._layouts = layouts.decided()

    def best(self) -> Choice:
        risk = self._layouts.risk
        if unavoidable := indices(self._fifty_fifties.unavoidable):
            return Choice(min(unavoidable, key=risk.__getitem__), "fifty_fifty")
        if self._solved:
            at = min((region.at for region in self._solved), key=risk.__getitem__)
            return Choice(at, "every_line" if self.win else "walled_in")
        at, _ = self._scores.best(self._layouts.undecided)
        spares = self._fifty_fifties.spared.get(at, 0) >= risk[at] - min(risk.values()) > 0
        return Choice(at, "spares_fifty_fifty" if spares else "tells_more")

    @property
    def win(self) -> Fraction | None:
        """The chance to clear the board with best play, if every line could be played."""
        if self._unsolved:
            return None
        return prod((region.win for region in self._solved), start=Fraction(1))

    def win_after(self, opened: Cells) -> Fraction | None:
        """The same, for a player who opens these cells first."""
        with suppress(TooCostly):
            if (win := self.win) is not None:
                return win * self._share_kept(opened)
        return None

    def is_poor(self, opened: Cells) -> bool:
        """Whether opening these cells loses over a twentieth of the games that best play wins."""
        if opened & self._layouts.mines:
            return True
        kept = float(self._share_kept(opened))
        if doubtful := opened & self._unsolved:
            kept *= self._estimated_share_kept(doubtful) + _BENEFIT_OF_THE_DOUBT
        return kept < float(1 - _CLEARLY_WORSE)

    def _share_kept(self, opened: Cells) -> Fraction:
        shares = (
            region.endgame.chance(opened & region.cells) / region.win
            for region in self._solved
            if opened & region.cells
        )
        return prod(shares, start=Fraction(1))

    def _estimated_share_kept(self, opened: Cells) -> float:
        """An estimate may be wrong, so the guess is measured three ways, and the kindest counts."""
        layouts, unavoidable = self._layouts, self._fifty_fifties.unavoidable
        survival = layouts.assuming(opened).count / layouts.count
        # Putting off a 50/50 costs little, so it does not set the standard for other guesses.
        best, most = self._scores.best(self._unsolved & ~unavoidable or self._unsolved)
        shares = [survival / (1 - layouts.risk[best]), share_kept_in_pocket(layouts, opened)]
        for at in indices(opened):
            alone = 1 if unavoidable >> at & 1 else self._scores.of(at) / most
            shares.append(alone * survival / (1 - layouts.risk[at]))
        return min(max(shares), 1)

    @cached_property
    def _fifty_fifties(self) -> FiftyFifties:
        return fifty_fifties(self._layouts)

    @cached_property
    def _scores(self) -> Scores:
        return Scores(self._layouts, self._fifty_fifties.spared)

    @cached_property
    def _solved(self) -> list[_Solved]:
        solved = []
        for region in self._layouts.regions():
            with suppress(TooCostly):
                endgame = Endgame(region)
                solved.append(_Solved(region.undecided, endgame, *endgame.best()))
        return solved

    @property
    def _unsolved(self) -> Cells:
        return self._layouts.undecided - sum(region.cells for region in self._solved)
