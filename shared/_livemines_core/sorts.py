"""The sort of a board. It is one value inside, and two flags on the wire and in stored headers."""

from typing import Literal, TypedDict, get_args

Sort = Literal["classic", "no-guess", "hard"]
SORTS: tuple[Sort, ...] = get_args(Sort)


class Flags(TypedDict):
    no_guess: bool
    hard: bool


def flags_of(sort: Sort) -> Flags:
    return {"no_guess": sort != "classic", "hard": sort == "hard"}


def sort_of(*, no_guess: bool, hard: bool) -> Sort:
    return "hard" if hard else "no-guess" if no_guess else "classic"
