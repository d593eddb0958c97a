"""The pointer's path, live and in replays.

A path is a list of `[ms, x, y, buttons]`. The first three are differences from the sample before,
and the first sample's are from zero. A place is in sixteenths of a cell, and the time is the game's
own clock. The buttons are those held: 1 left, 2 right, 4 middle, and 8 for a finger, with 1 while
it touches.
"""

from typing import Annotated, Literal

from pydantic import Field

from ..pointer import Step
from .base import Id, Part, Reply, Request

_Ms = Annotated[int, Field(ge=-(2**31), le=2**31)]
_Offset = Annotated[int, Field(ge=-4096, le=4096)]
_Buttons = Annotated[int, Field(ge=0, le=15)]


class MovePointer(Request):
    """No answer. It is dropped in silence when there are too many, or the game is not one's own."""

    type: Literal["pointer"]
    game: Id
    path: Annotated[
        list[tuple[_Ms, _Offset, _Offset, _Buttons]], Field(min_length=1, max_length=256)
    ]
    """[ms, x, y, buttons], as differences but for the buttons. A cell is 16 by 16."""
    keep: bool = True
    """False while the clock stands still: it is then only shown live."""


class PointerMoved(Reply):
    """Sent to a game's spectators and its other players. Any of these may be left out."""

    type: Literal["pointer"] = "pointer"
    game: str
    seat: int
    path: list[Step]


class GetPointers(Request):
    """Answer: `pointers`, for whoever may see the game's replay."""

    type: Literal["pointers"]
    game: Id


class PointerPath(Part):
    game: str
    seat: int
    path: list[Step]


class Pointers(Reply):
    type: Literal["pointers"] = "pointers"
    game: str
    paths: list[PointerPath]
    """One for each player who has one."""
