"""Each player's own mistakes. Their games are searched only when they ask, and each only once."""

import re
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, select, update

from _livemines_core.modes import RULES
from _livemines_core.puzzles.mistakes import Mistake, Schedule
from _livemines_core.puzzles.puzzle import Puzzle
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.database import Database
from .._archive.rows import Put, put_rows
from .._archive.schema.puzzles import mistakes, searched_games
from .._games.secrecy import Secrecy
from .._jobs.solver_pool import Pool, WorkerFailed
from .._rankings.history import History
from .._redis.clock import Clock
from .answers import lock_player
from .supply import no_such_puzzle
from .work import mistakes_in

_RECENT_GAMES = 30
_SHOWING = re.compile(r"(\w+)\.(\d{1,9})\.(\d{1,9})", re.ASCII)


class Showing(NamedTuple):
    """A mistake as it is shown for one try. Each try has its own id, and its own disguise."""

    game: str
    number: int
    mistake: Mistake

    @property
    def id(self) -> str:
        return f"{self.game}.{self.mistake.move}.{self.number}"


class Mistakes:
    def __init__(
        self, database: Database, history: History, secrecy: Secrecy, pool: Pool, clock: Clock
    ) -> None:
        self._database = database
        self._history = history
        self._secrecy = secrecy
        self._pool = pool
        self._clock = clock

    async def get(self, player: str, identifier: str) -> Showing | None:
        """None if the id is not of this kind. Another player's mistake is `not_found`."""
        if not (parts := _SHOWING.fullmatch(identifier)):
            return None
        this = _key(player, parts[1], int(parts[2]))
        if not (rows := await self._database.read(select(mistakes).where(this))):
            raise no_such_puzzle()
        return _showing(rows[0], int(parts[3]))

    async def next_due(self, player: str, shown: list[str]) -> Showing:
        """Repeats come first, and then the latest game's. `shown` were skipped, so they go last."""
        _, recent = await self._history.page(player, 0, _RECENT_GAMES, own=True)
        games = [past.game for past in recent if not RULES[past.mode].shared]
        for game in await self._unsearched(player, games):
            try:
                if await self._search(player, game):
                    break
            except Refusal as refusal:
                # Its race is still on, or its log is no longer kept.
                if refusal.code not in ("forbidden", "not_found"):
                    raise
        column = mistakes.c
        query = select(mistakes).where(column.player == player, column.due_at <= self._clock.now())
        order = (column.tries > 0).desc(), column.due_at.desc(), column.kind, column.move
        if not (rows := await self._database.read(query.order_by(*order).limit(len(shown) + 1))):
            text = Text("puzzles.none_due", "None of your mistakes is due for practice.")
            raise Refusal("not_found", text)
        last_shown = {identifier: at for at, identifier in enumerate(shown)}
        row = min(rows, key=lambda it: last_shown.get(f"{it.game}.{it.move}.{it.tries}", -1))
        return _showing(row, row.tries)

    async def fatal_click(self, player: str, game: str) -> Showing:
        if await self._unsearched(player, [game]):
            await self._search(player, game)
        query = select(mistakes).filter_by(player=player, game=game, kind="fatal")
        if not (rows := await self._database.read(query)):
            raise _no_better_move()
        return _showing(rows[0], rows[0].tries)

    async def _unsearched(self, player: str, games: list[str]) -> list[str]:
        column = searched_games.c
        query = select(column.game).where(column.player == player, column.game.in_(games))
        searched = {row.game for row in await self._database.read(query)}
        return [game for game in games if game not in searched]

    async def _search(self, player: str, identifier: str) -> bool:
        game, records = await self._secrecy.revealed_log(identifier, player)
        header = game.facts.header
        if header.owner != player or header.rules.shared or header.rules.imported:
            raise _no_better_move()
        found: list[Mistake] = []
        with suppress(WorkerFailed):  # A game that is too costly must not block all the others.
            found = await self._pool.run(mistakes_in, header, records[1:])
        due_at = min(game.at, self._clock.now())
        await self._database.writing(
            partial(_keep, player=player, game=identifier, found=found, due_at=due_at)
        )
        return bool(found)


def record_try(
    connection: Connection, player: str, showing: Showing, now: int, *, right: bool, ms: int | None
) -> tuple[Schedule, bool]:
    """The schedule, and whether the try counted. One that is repeated or early does not."""
    lock_player(connection, player)
    this = _key(player, showing.game, showing.mistake.move)
    query = select(mistakes.c.due_at, mistakes.c.tries, mistakes.c.streak).where(this)
    schedule = Schedule(*connection.execute(query).one())
    if schedule.tries != showing.number or schedule.due_at is None or schedule.due_at > now:
        return schedule, False
    schedule = schedule.after(now, right=right, ms=ms)
    connection.execute(update(mistakes).where(this).values(schedule._asdict()))
    return schedule, True


def _keep(
    connection: Connection, player: str, game: str, found: list[Mistake], due_at: int
) -> None:
    lock_player(connection, player)
    key = {"player": player, "game": game}
    if connection.execute(select(searched_games).filter_by(**key)).first():
        return  # Another tab was first, and may have been answered since.
    rows = [
        {"move": move, "kind": kind, "board": puzzle.board, "answers": puzzle.answers, "focus": at}
        for move, kind, puzzle, at in found
    ]
    puts = [Put(mistakes, key | row | Schedule(due_at)._asdict()) for row in rows]
    put_rows(connection, [Put(searched_games, key), *puts])


def _key(player: str, game: str, move: int) -> ColumnElement[bool]:
    return (mistakes.c.player == player) & (mistakes.c.game == game) & (mistakes.c.move == move)


def _showing(row: Row[Any], number: int) -> Showing:
    puzzle = Puzzle(row.board, [(x, y) for x, y in row.answers])
    mistake = Mistake(row.move, row.kind, puzzle, (row.focus[0], row.focus[1]))
    return Showing(row.game, number, mistake.disguised(number))


def _no_better_move() -> Refusal:
    text = Text(
        "puzzles.no_better_move", "That is not a game that you lost while a safe move was there."
    )
    return Refusal("not_found", text)
