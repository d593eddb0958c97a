"""The best guess, with the sentences that explain it."""

from contextlib import suppress
from fractions import Fraction

from ..grid import Cells
from ..protocol.coach import Guess
from ..text import Text
from .counting import Layouts
from .groups import TooCostly
from .guessing import Guesses, Why
from .odds import TOLERANCE, Odds
from .position import Position
from .sentences import percent

_LARGEST_PLAIN_FRACTION = 12


class GuessAdvice:
    """For a position with no safe cell. If looking ahead costs too much, the safest is advised."""

    def __init__(self, position: Position, odds: Odds) -> None:
        self._guesses: Guesses | None = None
        self._why: Why | None = None
        self._win: Fraction | None = None
        at = safest = min(odds.risk, key=odds.risk.__getitem__)
        with suppress(TooCostly):
            guesses = Guesses(Layouts.of(position))
            at, self._why = guesses.best()
            self._guesses, self._win = guesses, guesses.win
        win = None if self._win is None else float(self._win)
        self.guess = Guess(cell=position.point(at), risk=odds.risk[at], win=win)
        self._is_safest = odds.risk[at] <= odds.risk[safest] + TOLERANCE

    def is_poor(self, clicked: Cells) -> bool:
        with suppress(TooCostly):
            return self._guesses is not None and self._guesses.is_poor(clicked)
        return False

    def why(self) -> Text | None:
        """Nothing if it is simply the safest cell."""
        match self._why:
            case "fifty_fifty" if self.guess.risk > 0.5 - TOLERANCE:
                return Text("coach.guess.fifty_fifty", "It is a 50/50 that nothing can settle.")
            case "fifty_fifty":
                return Text(
                    "coach.guess.safe_or_fifty_fifty",
                    "It is either safe or part of a 50/50 that nothing can settle.",
                )
            case "walled_in":
                return Text(
                    "coach.guess.walled_in",
                    "It is in a walled-in group, about which no other cell can tell you more.",
                )
            case _ if self._is_safest:
                return None
            case "every_line":
                return Text(
                    "coach.guess.wins_more",
                    "It is not the safest cell, but it clears the board more often.",
                )
            case "spares_fifty_fifty":
                return Text(
                    "coach.guess.spares_fifty_fifty",
                    "It is not the safest cell, but it heads off a possible 50/50.",
                )
            case _:
                return Text(
                    "coach.guess.tells_more",
                    "It is not the safest cell, but its number is likelier to help you go on.",
                )

    def urging(self) -> Text | None:
        if self._why in ("fifty_fifty", "walled_in"):
            return Text("coach.guess.now", "Waiting cannot help, so take it now.")
        return None

    def chance(self) -> Text | None:
        if (win := self._win) is None:
            return None
        if win.denominator > _LARGEST_PLAIN_FRACTION:
            return Text(
                "coach.guess.win_share",
                "Best play wins {chance} of the time from here.",
                chance=percent(float(win)),
            )
        return Text(
            "coach.guess.win_times",
            (
                "Best play wins {count} time in {total} from here.",
                "Best play wins {count} times in {total} from here.",
            ),
            count=win.numerator,
            total=win.denominator,
        )

    def comparison(self, clicked: Cells) -> Text | None:
        own = self._guesses.win_after(clicked) if self._guesses else None
        if own is None or self._win is None:
            return None
        return Text(
            "coach.guess.compared",
            "With best play it wins {best} of the time, and the click that was made {own}.",
            best=percent(float(self._win)),
            own=percent(float(own)),
        )
