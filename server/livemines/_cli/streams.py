"""The commands' input and output."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from _livemines_core.refusal import Refusal
from _livemines_core.text import Text


def open_input(name: str) -> io.BufferedReader:
    try:
        return io.BufferedReader(io.FileIO(0, closefd=False) if name == "-" else io.FileIO(name))
    except OSError as error:
        text = Text(
            "solve.unreadable", "Cannot read {name}: {cause}.", name=name, cause=str(error.strerror)
        )
        raise Refusal("not_found", text) from None


def print_text(lines: Iterable[str]) -> None:
    """Print a paragraph. It may hold names that do not fit the terminal's encoding."""
    encoding = sys.stdout.encoding
    print("\n".join(lines).encode(encoding, "replace").decode(encoding), end="\n\n", flush=True)


@contextmanager
def until_output_closes() -> Iterator[None]:
    """Stop quietly if the reader closes the pipe, as `head` does."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        # Or Python would fail again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
