"""Reading a replay file in a worker, which the file may crash or hang."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from _livemines_core.formats.replay_files import damaged, readable_format

from .._jobs.solver_pool import Pool, WorkerFailed

T = TypeVar("T")
Args = TypeVarTuple("Args")


async def read_in_worker(
    pool: Pool, read: Callable[[bytes, *Args], T], content: bytes, *args: *Args
) -> T:
    name = readable_format(content)
    try:
        return await pool.run(read, content, *args)
    except WorkerFailed:
        raise damaged(name) from None
