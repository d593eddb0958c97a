"""The record of who has had their attempt at a given board, and how it went."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, or_, select, update

from _livemines_core.game import Game, Status

from .._archive.database import Database
from .._archive.rows import Put, put_rows
from .._archive.schema.attempts import attempts, given_boards
from .._redis.ids import new_id


class Attempt(NamedTuple):
    """A row of `attempts`."""

    board: str
    player: str
    owner: str | None
    game: str | None
    begun_at: int
    status: Status | None = None
    time_ms: int = 0
    progress: float = 0
    helped: bool = False
    par: float | None = None

    @property
    def ended(self) -> bool:
        return self.status in ("won", "lost")

    def put(self) -> Put:
        return Put(attempts, self._asdict())

    def showing(self, game: Game) -> "Attempt":
        return self._replace(
            status=game.status,
            time_ms=game.elapsed_at(game.at),
            progress=game.progress,
            helped=game.facts.helped,
        )


class AttemptTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, board: str, player: str) -> Attempt | None:
        return next(iter(await self.at([board], player)), None)

    async def at(self, boards: Sequence[str], player: str | None = None) -> list[Attempt]:
        conditions = [] if player is None else [attempts.c.player == player]
        return await self._latest(None, attempts.c.board.in_(boards), *conditions)

    async def latest_at(self, board: str, most: int) -> list[Attempt]:
        return await self._latest(most, attempts.c.board == board)

    async def latest_of(self, player: str, series: str, most: int | None = None) -> list[Attempt]:
        in_series = select(given_boards.c.id).filter_by(id=attempts.c.board, series=series)
        return await self._latest(most, attempts.c.player == player, in_series.exists())

    async def in_clubs(self, player: str) -> list[Attempt]:
        return await self._latest(None, attempts.c.player == player, attempts.c.owner.is_(None))

    async def with_bbbv(self, player: str, series: str) -> list[tuple[Attempt, int]]:
        """A player's attempts in a series, the oldest first, each with its board's 3BV."""
        query = (
            select(attempts, given_boards.c.bbbv)
            .join(given_boards, attempts.c.board == given_boards.c.id)
            .where(attempts.c.player == player, given_boards.c.series == series)
            .order_by(attempts.c.begun_at)
        )
        return [(Attempt(*row[:-1]), row[-1]) for row in await self._database.read(query)]

    async def counts(self, boards: Sequence[str]) -> dict[str, int]:
        query = select(attempts.c.board, func.count()).where(attempts.c.board.in_(boards))
        return {it[0]: it[1] for it in await self._database.read(query.group_by(attempts.c.board))}

    async def erase(self, player: str) -> None:
        """A deleted player's challenges go. Their results in clubs stay, under an id of nobody."""
        made = select(given_boards.c.id).filter_by(maker=player)

        def erase(connection: Connection) -> None:
            theirs = or_(attempts.c.owner == player, attempts.c.board.in_(made))
            connection.execute(delete(attempts).where(theirs))
            connection.execute(delete(given_boards).filter_by(maker=player))
            kept = update(attempts).filter_by(player=player)
            connection.execute(kept.values(player=new_id(), game=None))

        await self._database.writing(erase)

    async def reserve(self, attempt: Attempt) -> None:
        def reserve(connection: Connection) -> None:
            same = select(attempts.c.game).filter_by(board=attempt.board, player=attempt.player)
            if not connection.execute(same).first():
                put_rows(connection, [attempt.put()])

        await self._database.writing(reserve)

    async def update(self, attempt: Attempt) -> None:
        """The first ending stands, whatever a late job or an older Redis says afterwards."""
        unfinished = or_(attempts.c.status.is_(None), attempts.c.status.not_in(("won", "lost")))
        row = update(attempts).filter_by(board=attempt.board, player=attempt.player)
        figures = ("status", "time_ms", "progress", "helped")
        change = row.where(unfinished).values({it: getattr(attempt, it) for it in figures})
        await self._database.writing(lambda connection: connection.execute(change).close())

    async def _latest(self, most: int | None, *conditions: ColumnElement[bool]) -> list[Attempt]:
        query = select(attempts).where(*conditions).order_by(attempts.c.begun_at.desc()).limit(most)
        return [Attempt(*row) for row in await self._database.read(query)]
