"""A player's fatal clicks and slow moments as puzzles, and when each comes back."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple, Self

from ..calendar import DAY_MS
from ..coach.logic import propagate
from ..coach.odds import odds_of
from ..coach.proof import easiest_proof
from ..events import Event, Header
from ..game import Game
from ..insights.moments import Moment, moments_of
from ..insights.reading import EASY
from ..protocol.base import Point
from ..protocol.coach import Area
from .puzzle import Puzzle, position_of

QUICK_MS = 5000
AFTER_A_MISS_MS = 600_000
_INTERVALS_MS = [days * DAY_MS for days in (1, 3, 7, 21, 60)]

_MOST_SLOW = 2  # Of one game, so that a single bad day does not fill the queue.
_LEAST_LOST_ON_AN_EASY_MOVE_MS = 2000
_NEARBY = 4
_LOOK_SIDE = 9


class Mistake(NamedTuple):
    move: int
    kind: Literal["fatal", "slow"]
    puzzle: Puzzle
    focus: Point
    """The safe cell that was missed."""

    def disguised(self, showing: int) -> Self:
        """Mirrored or turned, and never the same way twice running."""
        board = self.puzzle.board
        width, height = len(board[0]), len(board)
        # A quarter turn would stand a wide board on end.
        way = 1 + (self.move + showing) % (7 if width == height else 3)

        def moved(point: Point) -> Point:
            x, y = point
            x, y = width - 1 - x if way & 1 else x, height - 1 - y if way & 2 else y
            return (y, x) if way & 4 else (x, y)

        cells = {moved((x, y)): it for y, row in enumerate(board) for x, it in enumerate(row)}
        rows = ["".join(cells[x, y] for x in range(width)) for y in range(height)]
        puzzle = Puzzle(rows, [moved(answer) for answer in self.puzzle.answers])
        return self._replace(puzzle=puzzle, focus=moved(self.focus))

    def look(self) -> Area | None:
        """The part of a large board that matters. The answer is not always at its centre."""
        board, random = self.puzzle.board, Random(self.move)
        sides = len(board[0]), len(board)
        if max(sides) <= _LOOK_SIDE:
            return None
        width, height = (min(side, _LOOK_SIDE) for side in sides)
        x, y = (
            max(0, min(at - random.randint(2, _LOOK_SIDE - 3), side - _LOOK_SIDE))
            for at, side in zip(self.focus, sides, strict=True)
        )
        return Area(x=x, y=y, width=width, height=height)


class Schedule(NamedTuple):
    due_at: int | None
    """None once the mistake is learned."""
    tries: int = 0
    streak: int = 0

    def after(self, now: int, *, right: bool, ms: int | None) -> "Schedule":
        """It is learned when it is solved quickly, after two right answers on earlier days."""
        if not right:
            return Schedule(now + AFTER_A_MISS_MS, self.tries + 1, 0)
        learned = self.streak >= 2 and ms is not None and ms <= QUICK_MS
        interval = _INTERVALS_MS[min(self.streak, len(_INTERVALS_MS) - 1)]
        return Schedule(None if learned else now + interval, self.tries + 1, self.streak + 1)


def mistakes_of(header: Header, events: Sequence[Event]) -> list[Mistake]:
    """Only the moments that had a certainly safe cell. Call it in a worker process."""
    found = [mistake for moment in moments_of(header, events) for mistake in _posed(moment)]
    slow = [it for it in found if it.kind == "slow"]
    return [it for it in found if it.kind == "fatal"] + slow[:_MOST_SLOW]


def _posed(moment: Moment) -> Iterator[Mistake]:
    game, point = moment.move.before, moment.move.point
    if not moment.fatal:
        if moment.pattern not in EASY:
            game = _without_easy_moves(game)
        elif moment.lost_ms < _LEAST_LOST_ON_AN_EASY_MOVE_MS:
            return
    position = position_of(game)
    if not game.opened or not (odds := odds_of(position)).safe:
        return
    cells = position.grid.points(easiest_proof(position, odds.safe, point)[-1].safe)
    focus = min(cells, key=lambda cell: _steps_between(cell, point))
    if moment.fatal or _steps_between(focus, point) <= _NEARBY:
        # A flag that the numbers do not prove would mislead, or give a mine away.
        puzzle = Puzzle.of(game._replace(flags=game.flags & odds.mines), odds.safe)
        yield Mistake(moment.move.number, "fatal" if moment.fatal else "slow", puzzle, focus)


def _without_easy_moves(game: Game) -> Game:
    """Opens all that single numbers prove, or the puzzle could be solved without its pattern."""
    layout = game.facts.layout
    assert layout
    while (settled := propagate(position_of(game).clues)) and settled.safe:
        opened = game.opened | layout.flood(settled.safe, layout.safe & ~game.opened)
        game = game._replace(opened=opened, flags=game.flags & ~opened)
    return game


def _steps_between(one: Point, other: Point) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))
