"""The entry point."""

import argparse
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version

from _livemines_core.refusal import Refusal

from .._failure import CommandFailed

_COMMANDS = ("serve", "admin", "solve", "review", "evaluate", "bot")


def parser_for(commands: Sequence[str] = _COMMANDS) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="livemines",
        description="Minesweeper, live. To play, run `livemines serve` and open its address.",
    )
    parser.add_argument("--version", action="version", version=f"livemines {version('livemines')}")
    subcommands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in commands:
        import_module(f".{command}", __package__).add_parser(subcommands)
    return parser


def main() -> None:
    # Only the named command is imported, so that `evaluate` and `bot` load none of the server.
    parser = parser_for([name for name in sys.argv[1:2] if name in _COMMANDS] or _COMMANDS)
    arguments = parser.parse_args()
    if "run" not in arguments:
        parser.print_help()
        sys.exit(2)
    # A rebuild holds many rows at once, which the usual threshold would scan again and again.
    gc.set_threshold(100_000)
    try:
        sys.exit(arguments.run(arguments))
    except (CommandFailed, Refusal) as error:
        sys.exit(f"livemines: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
