"""What is kept of a player's puzzles: its summary and its export."""

from functools import partial

from sqlalchemy import Connection, func, select

from _livemines_core.protocol.base import Person
from _livemines_core.protocol.players import ExportPage
from _livemines_core.protocol.puzzles import (
    GetPuzzleRecord,
    KeptMistake,
    PastAnswer,
    PuzzleData,
    PuzzleRecord,
    RushBest,
)
from _livemines_core.puzzles.puzzle import Puzzle

from .._archive.database import Database
from .._archive.schema.puzzles import mistakes, puzzle_answers, rush_bests
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.holders import DataHolder
from .._redis.clock import Clock
from .answers import read_tally
from .rush import read_run, state_of
from .rush_ranking import ALL_TIME


class PuzzleRecords(DataHolder):
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    @handles(GetPuzzleRecord, slow=True)
    async def record(self, visitor: Visitor, request: GetPuzzleRecord) -> PuzzleRecord:
        read = partial(_record, player=visitor.player.id, now=self._clock.now())
        return await self._database.reading(read)

    async def export(self, person: Person, first_page: ExportPage) -> None:
        read = partial(_everything, player=person.id, now=self._clock.now())
        first_page.puzzles = await self._database.reading(read)


def _record(connection: Connection, player: str, now: int) -> PuzzleRecord:
    rating, tried, solved = read_tally(connection, player)
    due_at = mistakes.c.due_at
    summary = select(func.count() - func.count(due_at), func.min(due_at))
    learned, next_at = connection.execute(summary.where(mistakes.c.player == player)).one()
    best = select(rush_bests.c.score).filter_by(player=player, period=ALL_TIME)
    return PuzzleRecord(
        rating=round(rating.value),
        provisional=rating.provisional,
        tried=tried,
        solved=solved,
        mistakes_learned=learned,
        next_mistake_in_ms=None if next_at is None else max(0, next_at - now),
        best_rush=connection.scalar(best),
    )


def _everything(connection: Connection, player: str, now: int) -> PuzzleData:
    answers, kept, bests = (
        connection.execute(select(table).filter_by(player=player)).all()
        for table in (puzzle_answers, mistakes, rush_bests)
    )
    run = read_run(connection, player)
    return PuzzleData(
        rating=round(read_tally(connection, player).rating.value),
        answers=[
            PastAnswer(puzzle=row.puzzle, at=row.at, right=row.solved, change=row.change)
            for row in sorted(answers, key=lambda row: row.at)
        ],
        mistakes=[
            KeptMistake(
                game=row.game,
                move=row.move,
                mistake=row.kind,
                rows=(puzzle := Puzzle(row.board, [])).rows,
                mines=puzzle.mines,
                tries=row.tries,
                due_at=row.due_at,
            )
            for row in kept
        ],
        rushes=[RushBest(period=row.period, score=row.score, at=row.at) for row in bests],
        latest_rush=state_of(run, now) if run else None,
    )
