"""The entry point."""

import argparse
import sys
from importlib.metadata import version

from _livemines_core.refusal import Refusal

from .._redis.errors import CannotStart
from . import admin, bot, review, serve, solve

_COMMANDS = (serve, admin, solve, review, bot)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="livemines",
        description="Minesweeper, live. To play, run `livemines serve` and open its address.",
    )
    parser.add_argument("--version", action="version", version=f"livemines {version('livemines')}")
    subcommands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in _COMMANDS:
        command.add_parser(subcommands)
    arguments = parser.parse_args()
    if "run" not in arguments:
        parser.print_help()
        sys.exit(2)
    try:
        sys.exit(arguments.run(arguments))
    except (CannotStart, Refusal) as error:
        sys.exit(f"livemines: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
