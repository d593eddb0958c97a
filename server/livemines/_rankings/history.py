"""Reading one player's results. A read first waits for those that are still on their way."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, Executable, Row, func, select, tuple_

from _livemines_core.calendar import DAY_MS
from _livemines_core.career import Outcome
from _livemines_core.protocol.rankings import PastGame

from .._archive.database import Database
from .._archive.schema.results import results
from .._redis.clock import Clock
from .outbox import Outbox
from .result_rows import past_game

T = TypeVar("T")

_PATIENCE_SECONDS = (0.002, 0.005, 0.01, 0.02, 0.03, *[0.05] * 160)
_DOUBTFUL_TURN = 6
_READ_AT_ONCE = 2000


class History:
    def __init__(self, database: Database, outbox: Outbox, clock: Clock) -> None:
        self.database = database
        self._outbox = outbox
        self._clock = clock

    async def reading(self, player: str, work: Callable[[Connection], T]) -> T:
        for turn, seconds in enumerate(_PATIENCE_SECONDS):
            if self.database.refuses_writes() or await self._outbox.is_empty(player):
                break
            if turn == _DOUBTFUL_TURN:  # A silent database must not be waited for twice over.
                await self.database.read(select(1))
            await asyncio.sleep(seconds)
        return await self.database.reading(work)

    async def read(self, player: str, query: Executable) -> Sequence[Any]:
        return await self.reading(player, lambda connection: connection.execute(query).all())

    async def page(
        self, player: str, offset: int, limit: int, *, own: bool, **only: object
    ) -> tuple[int, list[PastGame]]:
        """How many ended games have the columns in `only`, and some of them, the latest first."""
        return await self.reading(
            player,
            lambda connection: self.page_in(connection, player, offset, limit, own=own, **only),
        )

    def page_in(
        self,
        connection: Connection,
        player: str,
        offset: int,
        limit: int,
        *,
        own: bool,
        **only: object,
    ) -> tuple[int, list[PastGame]]:
        wanted, latest = (
            _ended(player, own, only),
            (results.c.ended_at.desc(), results.c.game.desc()),
        )
        total = connection.execute(select(func.count()).where(*wanted)).scalar_one()
        some = select(results).where(*wanted).order_by(*latest).offset(offset).limit(limit)
        return total, [self._shown(row) for row in connection.execute(some)]

    async def after(self, player: str, game: str, most: int) -> list[PastGame]:
        query = select(results).where(*_ended(player, True, {}), results.c.game > game)
        rows = await self.read(player, query.order_by(results.c.game).limit(most))
        return [self._shown(row) for row in rows]

    async def outcomes(self, player: str, *, own: bool, **only: object) -> list[Outcome]:
        """All of them, the oldest first. They are read in parts, so that moves go on between."""
        order = results.c.ended_at, results.c.game
        query = select(*results.c[Outcome._fields]).where(*_ended(player, own, only))
        query = part = query.order_by(*order).limit(_READ_AT_ONCE)
        found: list[Outcome] = []
        while True:
            found += map(Outcome._make, rows := await self.read(player, part))
            if len(rows) < _READ_AT_ONCE:
                return found
            part = query.where(tuple_(*order) > found[-1][:2])

    def _shown(self, row: Row[Any]) -> PastGame:
        """A board's figures would tell of it to those who have yet to play it."""
        today = row.started_at // DAY_MS == self._clock.now() // DAY_MS
        return past_game(row, secret_board=row.mode == "daily" and today)


def _ended(player: str, own: bool, only: dict[str, object]) -> list[ColumnElement[bool]]:
    columns = {"player": player, **only} | ({} if own else {"listed": True})
    return [results.c.status != "given_up", *(results.c[k] == v for k, v in columns.items())]
