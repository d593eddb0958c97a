"""How a bot picks its move, inside the server or out."""

from _livemines_core.coach.strategy import next_reveal, rough_reveal
from _livemines_core.protocol.base import Point
from _livemines_core.refusal import Refusal

from .._jobs.solver_pool import Pool


async def choose_reveal(pool: Pool, rows: list[str], mines: int, last: Point | None) -> Point:
    """From the rows that a player sees, and nothing else."""
    try:
        return await pool.run(next_reveal, rows, mines, last)
    except Refusal as refusal:
        if refusal.retry_ms is not None:  # The pool is busy, and the position is not to blame.
            raise
    return await pool.run(rough_reveal, rows, mines)
