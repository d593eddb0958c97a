"""From the presses and releases that a replay file holds to the moves that they made."""

from collections.abc import Iterable
from typing import NamedTuple

from ..events import CHORD, FLAG, REVEAL, UNFLAG, Event, Kind
from ..game import Game, apply
from ..pointer import LEFT, MIDDLE, RIGHT
from ..protocol.base import Point

_BOTH = LEFT | RIGHT


class Buttons(NamedTuple):
    """The buttons that are held from this moment on."""

    ms: int
    cell: Point | None  # None off the board.
    held: int


def play_gestures(
    game: Game, changes: Iterable[Buttons], *, question_marks: bool
) -> tuple[Game, list[Event]]:
    """The classic controls. With `question_marks`, a flag takes two right clicks to clear."""
    mouse = _Mouse(game, question_marks)
    for change in changes:
        mouse.change(change)
        if mouse.game.ended:
            break
    return mouse.game, mouse.moves


class _Mouse:
    def __init__(self, game: Game, question_marks: bool) -> None:
        self.game = game
        self.moves: list[Event] = []
        self._question_marks = question_marks
        self._questioned: set[Point] = set()
        self._held = 0
        self._armed: Kind | None = None  # What the next release of left or right does.
        self._pressed_on: Point | None = None

    def change(self, now: Buttons) -> None:
        pressed, released = now.held & ~self._held, self._held & ~now.held
        self._held = now.held
        if released & MIDDLE:
            self._move(CHORD, now.ms, now.cell)
        if released & _BOTH and self._armed is not None:
            self._move(self._armed, now.ms, self._pressed_on if self._armed is FLAG else now.cell)
            self._armed = None
        if pressed & _BOTH and now.held & _BOTH == _BOTH:
            self._armed = CHORD
        elif pressed & LEFT:
            self._armed = REVEAL
        elif pressed & RIGHT and now.cell:
            self._right_press(now.ms, now.cell)

    def _right_press(self, ms: int, point: Point) -> None:
        cell = self.game.facts.grid.cell(*point)
        if cell & self.game.opened:  # Half of a chord, or else a wasted click.
            self._armed, self._pressed_on = FLAG, point
        elif cell & self.game.flags:
            self._move(UNFLAG, ms, point)
            if self._question_marks:
                self._questioned.add(point)
        elif point in self._questioned:  # A question mark acts as a covered cell, and shows as one.
            self._questioned.remove(point)
            self._move(UNFLAG, ms, point)
        else:
            self._move(FLAG, ms, point)

    def _move(self, kind: Kind, ms: int, point: Point | None) -> None:
        if point and not self.game.ended:
            self.moves.append(Event(kind, ms, 0, *point))
            self.game = apply(self.game, self.moves[-1])
