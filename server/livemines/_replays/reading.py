"""Reading a replay file in a worker, which the file may crash or hang."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from _livemines_core.formats.replay_files import damaged, readable_format
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._jobs.solver_pool import Pool, WorkerFailed

T = TypeVar("T")
Args = TypeVarTuple("Args")


async def read_in_worker(
    pool: Pool, read: Callable[[bytes, *Args], T], content: bytes, *args: *Args
) -> T:
    name = readable_format(content)
    try:
        return await pool.run(read, content, *args)
    except WorkerFailed as failure:
        if not (isinstance(failure.text, Text) and failure.text.key == "solver.timeout"):
            raise damaged(name) from None
        text = Text(
            "replay_file.slow", "There was no time to read this file. Try again in a moment."
        )
        raise Refusal("unavailable", text) from None
