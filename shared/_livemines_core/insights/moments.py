"""A game's fatal click and its slow moments."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..coach.review import PlayedMove, played_moves
from ..events import Event, Header
from ..game import Game
from ..protocol.coach import Pattern
from .reading import ReadMove, read_moves
from .timing import Charge, Timing, time_moves

_LEAST_LOST_MS = 400
MOST_SLOW = 5


class Analysis(NamedTuple):
    game: Game
    moves: list[ReadMove]
    timing: Timing
    complete: bool  # False if the time ran out before the last move.

    @property
    def fatal(self) -> ReadMove | None:
        """The move that opened a mine, unless it was the first on a custom layout."""
        layout = self.game.facts.layout
        exploded = layout and self.game.opened & layout.mines
        return self.moves[-1] if exploded and self.complete and self.moves else None

    def slow(self) -> list[Charge]:
        """The patterns that took at least twice an easy move, the costliest first."""
        if not (pace := self.timing.pace):
            return []
        least = max(_LEAST_LOST_MS, pace.usual)
        slow = [it for it in self.timing.charges if it.part == it.move.pattern and it.ms >= least]
        return sorted(slow, key=lambda charge: -charge.ms)


class Moment(NamedTuple):
    move: PlayedMove  # Has `number`, `before`, `point` and `position()`.
    pattern: Pattern  # What the move needed. A fatal click is always a `guess`.
    fatal: bool
    lost_ms: int  # The time above the player's easy move, or 0 for the fatal click.


def analyse(
    header: Header, events: Sequence[Event], in_time: Callable[[], bool] = lambda: True
) -> Analysis:
    """It counts positions with ms_toollib, so call it in a worker process."""
    game, played = played_moves(header, events)
    moves = list(takewhile(lambda _: in_time(), read_moves(played)))
    complete = len(moves) == sum(1 for move in played if move.before.opened)
    return Analysis(game, moves, time_moves(played, moves), complete)


def moments_of(header: Header, events: Sequence[Event]) -> list[Moment]:
    """The fatal click first, and then the slowest few moves that had a proof."""
    analysis = analyse(header, events)
    fatal = [Moment(move.played, "guess", True, 0)] if (move := analysis.fatal) else []
    slow = [
        Moment(charge.move.played, pattern, False, round(charge.ms))
        for charge in analysis.slow()
        if (pattern := charge.move.pattern) and pattern != "guess"
    ]
    return fatal + slow[:MOST_SLOW]
