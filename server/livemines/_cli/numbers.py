"""Numbers on the command line."""

from argparse import ArgumentParser, ArgumentTypeError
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


def add_timeout(parser: ArgumentParser, what: str) -> None:
    parser.add_argument(
        "--timeout",
        type=between(float, 0.001, 86_400),
        default=20,
        metavar="SECONDS",
        help=f"give up on {what} after this long (default: 20)",
    )
