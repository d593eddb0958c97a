"""Numbers on the command line."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

Number = TypeVar("Number", int, float)


def between(kind: type[Number], least: Number, most: Number) -> Callable[[str], Number]:
    def read(text: str) -> Number:
        with suppress(ValueError):
            if least <= (number := kind(text)) <= most:
                return number
        noun = "a whole number" if kind is int else "a number"
        raise ArgumentTypeError(f"give {noun} from {least} to {most}, not {text!r}")

    return read
