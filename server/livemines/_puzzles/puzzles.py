"""Posing puzzles and judging their answers."""

from collections import deque
from functools import partial
from random import Random
from weakref import WeakKeyDictionary

from _livemines_core.coach.sentences import fields
from _livemines_core.protocol.coach import Drill, GetDrill
from _livemines_core.protocol.puzzles import AnswerPuzzle, GetPuzzle, PosedPuzzle, PuzzleResult
from _livemines_core.puzzles.explaining import explanation, task_of
from _livemines_core.puzzles.rating import next_target

from .._archive.database import Database
from .._jobs.solver_pool import Pool
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .answers import read_tally, record_answer
from .mistakes import Mistakes, Showing, record_try
from .supply import Stocked, Supply
from .work import fresh_drill

_REMEMBERED = 100


class Puzzles:
    def __init__(
        self, database: Database, supply: Supply, mistakes: Mistakes, pool: Pool, clock: Clock
    ) -> None:
        self._database = database
        self._supply = supply
        self._mistakes = mistakes
        self._pool = pool
        self._clock = clock
        self._random = Random()
        # What each connection was shown lately, so that a skipped puzzle does not come again.
        self._shown: WeakKeyDictionary[Visitor, deque[str]] = WeakKeyDictionary()

    @handles(GetPuzzle, slow=True)
    async def puzzle(self, visitor: Visitor, request: GetPuzzle) -> PosedPuzzle:
        shown = self._shown.setdefault(visitor, deque(maxlen=_REMEMBERED))
        found = await self._choose(visitor.player.id, request, list(shown))
        shown.append(found.id)
        self._pool.warm()  # The answer will need a worker.
        own = found if isinstance(found, Showing) else None
        puzzle = found.mistake.puzzle if isinstance(found, Showing) else found.puzzle
        look = own.mistake.look() if own else None
        return PosedPuzzle(
            puzzle=found.id,
            rows=puzzle.rows,
            mines=puzzle.mines,
            action=puzzle.action,
            pattern=puzzle.pattern,
            game=own.game if own else None,
            mistake=own.mistake.kind if own else None,
            look=look,
            **fields(task=task_of(puzzle, look)),
        )

    @handles(AnswerPuzzle, slow=True)
    async def answer(self, visitor: Visitor, request: AnswerPuzzle) -> PuzzleResult:
        """It explains before it records, so that a solver's failure costs no rating."""
        found = await self._find(visitor.player.id, request.puzzle)
        if isinstance(found, Showing):
            return await self._answer_own(visitor.player.id, found, request)
        right, rated = found.puzzle.is_right(request.move), not found.puzzle.pattern
        explained = await self._pool.run(explanation, found.puzzle, request.move)
        person, now = visitor.player, self._clock.now()
        rating, change, repeated = await self._database.writing(
            lambda sql: record_answer(sql, person, found.id, now, right=right, rated=rated)
        )
        return PuzzleResult(
            puzzle=found.id,
            right=right,
            rating=round(rating.value),
            provisional=rating.provisional,
            change=change,
            repeated=repeated,
            puzzle_rating=round(found.rating) if rated else None,
            **dict(explained),
        )

    @handles(GetDrill, slow=True)
    async def drill(self, visitor: Visitor, request: GetDrill) -> Drill:
        """It comes with its answers, so it is never one from the stock."""
        return await self._pool.run(fresh_drill, request.pattern)

    async def _choose(self, player: str, request: GetPuzzle, shown: list[str]) -> Stocked | Showing:
        if request.puzzle:
            return await self._find(player, request.puzzle)
        if request.game:
            return await self._mistakes.fatal_click(player, request.game)
        if request.own:
            return await self._mistakes.next_due(player, shown)
        if request.pattern:
            return await self._supply.pick(player, shown, request.pattern)
        tally = await self._database.reading(partial(read_tally, player=player))
        return await self._supply.pick(player, shown, next_target(tally.rating, self._random))

    async def _find(self, player: str, identifier: str) -> Stocked | Showing:
        return await self._mistakes.get(player, identifier) or await self._supply.get(identifier)

    async def _answer_own(self, player: str, own: Showing, request: AnswerPuzzle) -> PuzzleResult:
        _, _, puzzle, focus = own.mistake
        right, now = puzzle.is_right(request.move), self._clock.now()
        near = request.move if right else focus
        explained = await self._pool.run(explanation, puzzle, request.move, near)
        (schedule, counted), tally = await self._database.writing(
            lambda sql: (
                record_try(sql, player, own, now, right=right, ms=request.ms),
                read_tally(sql, player),
            )
        )
        return PuzzleResult(
            puzzle=own.id,
            right=right,
            rating=round(tally.rating.value),
            provisional=tally.rating.provisional,
            repeated=not counted,
            returns_in_ms=None if schedule.due_at is None else max(0, schedule.due_at - now),
            **dict(explained),
        )
