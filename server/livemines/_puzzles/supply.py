"""The stock of puzzles. More are made only when a player who asks has few unseen ones left."""

import asyncio
import logging
import random
from collections.abc import Collection
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, exists, select

from _livemines_core.protocol.coach import DrillPattern
from _livemines_core.puzzles.making import make_batch
from _livemines_core.puzzles.puzzle import Puzzle
from _livemines_core.puzzles.rating import EASIEST, HARDEST, NEAR, NEW_PUZZLE_DEVIATION
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.database import Database
from .._archive.rows import Put, put_rows
from .._archive.schema.puzzles import puzzle_answers, puzzles
from .._jobs.solver_pool import Pool
from .._redis.ids import new_id

log = logging.getLogger(__name__)

_RATED = "rated"
_ENOUGH = 6
_BATCH = 4


class Stocked(NamedTuple):
    id: str
    puzzle: Puzzle
    rating: float


class Supply:
    def __init__(self, database: Database, ahead: Pool, urgent: Pool) -> None:
        """`ahead` fills the stock, and `urgent` makes the one puzzle that a player waits for."""
        self._database = database
        self._ahead = ahead
        self._urgent = urgent
        self._making: dict[tuple[DrillPattern | None, float], asyncio.Task[Any]] = {}

    async def get(self, identifier: str) -> Stocked:
        query = select(puzzles).where(puzzles.c.id == identifier)
        if not (rows := await self._database.read(query)):
            raise no_such_puzzle()
        return _stocked(rows[0])

    async def pick(
        self, player: str, skip: Collection[str], wanted: DrillPattern | float
    ) -> Stocked:
        """One that the player has not answered: a drill of a pattern, or one near a rating."""
        pattern, target = (wanted, EASIEST) if isinstance(wanted, str) else (None, wanted)
        makeable = min(max(target, EASIEST), HARDEST)
        reach = NEAR + abs(target - makeable)
        unseen = partial(_unseen, player=player, skip=skip, shelf=pattern or _RATED, target=target)
        found = await self._database.reading(unseen)
        near = [row for row in found if abs(row.rating - target) <= reach]
        # One that is a little too easy or too hard is better than a wait.
        if fair := near or [row for row in found if abs(row.rating - target) <= reach + NEAR]:
            chosen = _stocked(random.choice(fair))
        else:
            (chosen,) = await self._make(self._urgent, pattern, makeable, 1)
        if len(near) < _ENOUGH:
            self._top_up(pattern, makeable)
        return chosen

    def _top_up(self, pattern: DrillPattern | None, target: float) -> None:
        """All who want about the same kind share one batch."""
        kind = pattern, round(target, -2)
        if kind not in self._making:
            self._making[kind] = task = asyncio.create_task(self._make(self._ahead, *kind, _BATCH))
            task.add_done_callback(partial(self._made, kind))

    def _made(self, kind: tuple[DrillPattern | None, float], task: asyncio.Task[Any]) -> None:
        del self._making[kind]
        # A busy solver or an outage needs no report, since the next request tries again.
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refusal):
            log.error("Puzzles could not be made", exc_info=error)

    async def _make(
        self, pool: Pool, pattern: DrillPattern | None, target: float, count: int
    ) -> list[Stocked]:
        made = [Stocked(new_id(), *it) for it in await pool.run(make_batch, pattern, target, count)]
        rows = [
            {
                "id": identifier,
                "shelf": pattern or _RATED,
                "board": puzzle.board,
                "answers": puzzle.answers,
                "rating": rating,
                "deviation": NEW_PUZZLE_DEVIATION,
            }
            for identifier, puzzle, rating in made
        ]
        await self._database.writing(partial(put_rows, puts=[Put(puzzles, row) for row in rows]))
        return made


def no_such_puzzle() -> Refusal:
    return Refusal("not_found", Text("puzzles.not_found", "There is no such puzzle."))


def _unseen(
    connection: Connection, player: str, skip: Collection[str], shelf: str, target: float
) -> list[Row[Any]]:
    """The nearest few on each side of the target."""
    answered = exists().where(
        puzzle_answers.c.player == player, puzzle_answers.c.puzzle == puzzles.c.id
    )
    some = select(puzzles).where(puzzles.c.shelf == shelf, puzzles.c.id.not_in(skip), ~answered)
    rating = puzzles.c.rating
    above = some.where(rating >= target).order_by(rating).limit(_ENOUGH)
    below = some.where(rating < target).order_by(rating.desc()).limit(_ENOUGH)
    return [*connection.execute(above), *connection.execute(below)]


def _stocked(row: Row[Any]) -> Stocked:
    pattern = None if row.shelf == _RATED else row.shelf
    return Stocked(row.id, Puzzle(row.board, [(x, y) for x, y in row.answers], pattern), row.rating)
