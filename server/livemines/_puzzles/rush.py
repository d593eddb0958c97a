"""Runs of Rush. Each answer stores the score, so a run needs nothing to end it."""

from functools import partial

from sqlalchemy import Connection, select

from _livemines_core.protocol.base import Person
from _livemines_core.protocol.puzzles import AnswerRush, GetRush, PuzzleBoard, RushState
from _livemines_core.puzzles.rush import Run, target_after
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.database import Database
from .._archive.rows import Put, put_rows
from .._archive.schema.puzzles import rush_runs
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .._redis.ids import new_id
from .answers import lock_player, record_answer
from .rush_ranking import keep_if_best
from .supply import Supply


class Rush:
    def __init__(
        self, database: Database, supply: Supply, players: PlayerStore, clock: Clock
    ) -> None:
        self._database = database
        self._supply = supply
        self._players = players
        self._clock = clock

    @handles(GetRush, slow=True)
    async def rush(self, visitor: Visitor, request: GetRush) -> RushState:
        player = visitor.player.id
        run = await self._database.reading(partial(read_run, player=player))
        if request.start and not (run and run.left_ms(self._clock.now())):
            await self._players.save_newcomer(player)  # The rankings need their row.
            first = await self._supply.pick(player, (), target_after(0))
            fresh = Run(new_id(), self._clock.now(), first.id, 0, [])
            run = await self._database.writing(partial(_start, player=player, fresh=fresh))
        if run is None:
            raise _no_such_run()
        return await self._state(run)

    @handles(AnswerRush, slow=True)
    async def answer(self, visitor: Visitor, request: AnswerRush) -> RushState:
        person, now = visitor.player, self._clock.now()
        run = await self._database.reading(partial(read_run, player=person.id))
        if run is None or run.id != request.rush:
            raise _no_such_run()
        if request.n == run.answered and run.left_ms(now):
            asked = await self._supply.get(run.puzzle)
            right = asked.puzzle.is_right((request.x, request.y))
            following = await self._supply.pick(person.id, [asked.id], target_after(request.n + 1))
            after = run.after(following.id, right=right)
            run = await self._database.writing(
                partial(_advance, person=person, before=run, after=after, now=now)
            )
        return await self._state(run)

    async def _state(self, run: Run) -> RushState:
        """The puzzle's id stays secret, since `answer_puzzle` would give its answers."""
        puzzle = (await self._supply.get(run.puzzle)).puzzle
        state = state_of(run, self._clock.now())
        if state.left_ms:
            state.board = PuzzleBoard(rows=puzzle.rows, mines=puzzle.mines)
        return state


def state_of(run: Run, now: int) -> RushState:
    return RushState(
        rush=run.id, n=run.answered, score=run.score, missed=run.missed, left_ms=run.left_ms(now)
    )


def read_run(connection: Connection, player: str) -> Run | None:
    query = select(*(rush_runs.c[name] for name in Run._fields)).filter_by(player=player)
    row = connection.execute(query).first()
    return Run(*row) if row else None


def _start(connection: Connection, player: str, fresh: Run) -> Run:
    lock_player(connection, player)
    if (run := read_run(connection, player)) and run.left_ms(fresh.started_at):
        return run  # Another tab was first.
    put_rows(connection, [Put(rush_runs, {"player": player, **fresh._asdict()})])
    return fresh


def _advance(connection: Connection, person: Person, before: Run, after: Run, now: int) -> Run:
    lock_player(connection, person.id)
    if (run := read_run(connection, person.id)) and run != before:
        return run  # Another tab was first.
    right = after.score > before.score
    record_answer(connection, person, before.puzzle, now, right=right, rated=False)
    put_rows(connection, [Put(rush_runs, {"player": person.id, **after._asdict()})])
    if right:
        keep_if_best(connection, person.id, after, now)
    return after


def _no_such_run() -> Refusal:
    return Refusal("not_found", Text("puzzles.no_such_run", "You have no such run of Rush."))
