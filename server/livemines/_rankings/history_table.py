"""Every player's whole history, in the archive."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, exists, func, select, tuple_

from _livemines_core.career import Outcome
from _livemines_core.protocol.rankings import PastGame

from .._archive.database import Database
from .._archive.rows import Put
from .._archive.schema.games import games, history

_FIELDS = [name for name in PastGame.model_fields if name in history.c]
_READ_AT_ONCE = 2000


class HistoryTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    def row(self, player: str, past: PastGame, *, public: bool) -> Put:
        details = past.model_dump(mode="json", exclude_none=True, exclude={*_FIELDS, "counted"})
        values = {name: getattr(past, name) for name in _FIELDS} | {
            "player": player,
            "public": public,
            "ranked": past.ranked,
            "details": details or None,
        }
        return Put(history, values)

    async def write(self, player: str, past: PastGame, *, public: bool) -> None:
        await self._database.write(self.row(player, past, public=public))

    async def page(
        self,
        player: str,
        offset: int,
        limit: int,
        *,
        own: bool,
        without: list[str],
        only: dict[str, object],
    ) -> tuple[int, list[PastGame]]:
        """How many there are, and some of them, the latest first."""
        wanted = _conditions(player, own, without, only)
        count = select(func.count()).select_from(history).where(*wanted)
        latest = history.c.ended_at.desc(), history.c.game.desc()
        some = select(history).where(*wanted).order_by(*latest).offset(offset).limit(limit)

        def read(connection: Connection) -> tuple[int, Sequence[Row[Any]]]:
            return connection.execute(count).scalar_one(), connection.execute(some).all()

        total, rows = await self._database.reading(read)
        return total, list(map(_past_game, rows))

    async def outcomes(
        self, player: str, *, own: bool, without: list[str], only: dict[str, object]
    ) -> list[Outcome]:
        """All of them, the oldest first. They are read in parts, so that moves go on between."""
        order = history.c.ended_at, history.c.game
        query = select(*history.c[Outcome._fields]).where(*_conditions(player, own, without, only))
        query = part = query.order_by(*order).limit(_READ_AT_ONCE)
        found: list[Outcome] = []
        while True:
            found += map(Outcome._make, rows := await self._database.read(part))
            if len(rows) < _READ_AT_ONCE:
                return found
            part = query.where(tuple_(*order) > found[-1][:2])

    async def expire(self, before: int) -> None:
        """A row stays as long as its game does."""
        kept = exists().where(games.c.id == history.c.game)
        await self._database.delete(history, (history.c.ended_at < before) & ~kept)


def _conditions(
    player: str, own: bool, without: list[str], only: dict[str, object]
) -> list[ColumnElement[bool]]:
    fields = {"player": player, **only} | ({} if own else {"public": True})
    return [history.c.game.not_in(without), *(history.c[k] == v for k, v in fields.items())]


def _past_game(row: Row[Any]) -> PastGame:
    return PastGame(**{name: getattr(row, name) for name in _FIELDS}, **row.details or {})
