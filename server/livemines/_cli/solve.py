"""`livemines solve`: the coach's advice on a typed board, or on lines of JSON."""

import argparse
import asyncio
import json
import logging
import sys
from collections.abc import Callable
from contextlib import ExitStack

from pydantic import BaseModel, ConfigDict, ValidationError

from _livemines_core.coach.hint import advise
from _livemines_core.coach.typed import picture, position_in
from _livemines_core.formats.board_text import as_text, read_file
from _livemines_core.protocol.coach import Advice
from _livemines_core.refusal import Refusal

from .._jobs import solver_pool
from .numbers import add_timeout
from .streams import open_input, until_output_closes
from .subcommands import Subcommands

Solver = Callable[[list[str], int], Advice]


class _Question(BaseModel):
    model_config = ConfigDict(strict=True)

    mines: int
    view: list[str]


def add_parser(subcommands: Subcommands) -> None:
    summary = "Explain a position, typed as rows of # (covered), F (flag) and 0 to 8."
    parser = subcommands.add_parser("solve", help=summary, description=summary)
    parser.add_argument(
        "file",
        nargs="?",
        default="-",
        help="also in the notations of other programs (default: standard input)",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument(
        "--json",
        action="store_true",
        help='read and write one JSON object per line: {"mines", "view"}',
    )
    form.add_argument(
        "--mines",
        type=int,
        help="mines on the whole board, flagged ones included "
        "(default: from a line such as 'mines: 10', or from the level of that size)",
    )
    add_timeout(parser, "a position")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    # Failures are printed as answers.
    logging.getLogger(solver_pool.__name__).setLevel(logging.ERROR)
    with ExitStack() as stack:
        loop = stack.enter_context(asyncio.Runner())
        pool = solver_pool.Pool(workers=1, timeout=options.timeout, queue=1, niceness=0)
        stack.callback(lambda: loop.run(pool.close()))

        def solve(rows: list[str], mines: int) -> Advice:
            return loop.run(pool.run(advise, rows, mines, None))

        with open_input(options.file) as source, until_output_closes():
            if options.json:
                for line in as_text(source):
                    if line := line.strip("\ufeff \t\r\n"):
                        print(_answer(line, solve), flush=True)
            else:
                if source.isatty():
                    print("Type the board, then Ctrl-D on a line of its own.", file=sys.stderr)
                rows, mines = position_in(read_file(source.read()), options.mines)
                print(picture(rows, mines, solve(rows, mines)), flush=True)


def _answer(line: str, solve: Solver) -> str:
    try:
        question = _Question.model_validate_json(line)
        return solve(question.view, question.mines).model_dump_json(exclude_none=True)
    except ValidationError as invalid:
        fault = invalid.errors()[0]
        cause = f"`{fault['loc'][0]}`: {fault['msg']}." if fault["loc"] else f"{fault['msg']}."
    except Refusal as refusal:
        cause = refusal.message
    return json.dumps({"error": cause})
