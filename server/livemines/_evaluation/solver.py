"""A user's function, named as FILE.py:FUNCTION: loading it, calling it and checking its answer."""

import reprlib
import sys
import traceback
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from operator import index
from pathlib import Path
from typing import Any

from .._failure import CommandFailed

Function = Callable[[list[str], int], Any]


class SolverFault(Exception):
    """What the function did wrong, as the rest of a sentence that starts with its name."""


def load(name: str) -> Function:
    file, _, function = name.rpartition(":")
    path = Path(file).resolve()
    # The file's own name could replace a module that is loaded already.
    spec = spec_from_file_location("_livemines_solver", path)
    if not (spec and spec.loader and function.isidentifier()):
        raise CommandFailed(f"Name the solver as FILE.py:FUNCTION, not {name!r}.")
    if not path.is_file():
        raise CommandFailed(f"There is no file {file}.")
    sys.path.insert(0, str(path.parent))  # As for a script, so that it can import its neighbours.
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except BaseException as error:
        raise CommandFailed(f"{file} could not be loaded:\n{_traceback(error)}") from None
    if not callable(found := getattr(module, function, None)):
        raise CommandFailed(f"{file} has no function {function}.")
    return found  # type: ignore[no-any-return]


def ask(function: Function, rows: list[str], mines: int) -> tuple[int, int]:
    try:
        answer = function(list(rows), mines)
    except BaseException as error:
        raise SolverFault(f"raised an exception:\n{_traceback(error)}") from None
    try:
        x, y = map(index, answer)
    except (TypeError, ValueError):
        shown = reprlib.repr(answer)
        raise SolverFault(f"returned {shown}, which is not an (x, y) of whole numbers.") from None
    width, height = len(rows[0]), len(rows)
    if not (0 <= x < width and 0 <= y < height):
        raise SolverFault(
            f"returned {x, y}, which is off the board: "
            f"x is the column, from 0 to {width - 1}, and y the row, from 0 to {height - 1}."
        )
    if rows[y][x] != "#":
        raise SolverFault(f"returned {x, y}, which is not covered.")
    return x, y


def failure(name: str, fault: SolverFault, where: str, rows: str, mines: int) -> CommandFailed:
    """It ends with the position, in a form that `livemines solve` reads."""
    return CommandFailed(f"{name} {fault}\n\n{where}, in this position:\nmines: {mines}\n{rows}")


def _traceback(error: BaseException) -> str:
    """From the user's first frame on."""
    report = traceback.TracebackException.from_exception(error)
    while report.stack and report.stack[0].filename.startswith((__file__, "<frozen")):
        del report.stack[0]
    return "".join(report.format()).rstrip()
