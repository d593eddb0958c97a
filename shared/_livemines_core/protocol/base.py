"""What all messages share. A reply leaves out a field that has no value."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..levels import MAX_SIDE
from ..refusal import Code
from ..sorts import Sort, sort_of
from ..text import Phrase

Id = Annotated[str, Field(min_length=1, max_length=64)]
Name = Annotated[str, Field(max_length=200)]
Face = Annotated[str, Field(pattern="^[0-9][0-2][0-8][0-5]$")]  # Colour, shape, hat and feature.
Attempt = Annotated[str, Field(min_length=16, max_length=200)]  # Random, and the same in a repeat.
Coordinate = Annotated[int, Field(ge=0, lt=MAX_SIDE)]
Count = Annotated[int, Field(ge=0, le=2**31)]
Point = tuple[int, int]
Cell = tuple[int, int, str]


class Request(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)

    ref: Count | None = None
    """Comes back on the direct answer or the error. An `update` is known by its `n` instead."""


class Part(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Reply(Part):
    ref: int | None = None
    """The `ref` of the request that this answers directly."""
    type: str  # Declared here so that it comes before the fields of any other base class.

    def encode(self) -> bytes:
        return self.__pydantic_serializer__.to_json(self, exclude_none=True)


class ChoosesSort(BaseModel):
    """The fields of a request that names a sort of board."""

    model_config = ConfigDict(use_attribute_docstrings=True)

    no_guess: bool = False
    hard: bool = False
    """No-guess boards that simple logic cannot clear. It implies `no_guess`."""

    @property
    def sort(self) -> Sort:
        return sort_of(no_guess=self.no_guess, hard=self.hard)


class OfSort(Part):
    """A reply, or a part of one, about one sort of board. Make it with `**flags_of(sort)`."""

    no_guess: bool
    hard: bool = False

    @property
    def sort(self) -> Sort:
        return sort_of(no_guess=self.no_guess, hard=self.hard)


class WithFace(Part):
    """A part that names one player."""

    face: Face | None = Field(default=None, exclude_if=lambda face: face is None)
    """The look that they chose. Without it, the page draws one from their id."""


class Person(WithFace):
    id: str
    name: str
    bot: bool


class Done(Reply):
    type: Literal["done"] = "done"


class Error(Reply):
    type: Literal["error"] = "error"
    code: Code
    message: str
    phrase: Phrase | None = None
    """`message`, for translation."""
    game: str | None = None
    n: int | None = None
    retry_ms: int | None = None
