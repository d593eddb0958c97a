"""Every player's whole history, in the archive."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, exists, func, select

from _livemines_core.protocol.rankings import PastGame

from .._archive.database import Database
from .._archive.rows import Put
from .._archive.schema import games, history

_FIELDS = [name for name in PastGame.model_fields if name in history.c]


class HistoryTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    def row(self, player: str, past: PastGame, *, public: bool) -> Put:
        details = past.model_dump(mode="json", exclude_none=True, exclude={*_FIELDS, "counted"})
        values = {name: getattr(past, name) for name in _FIELDS} | {
            "player": player,
            "public": public,
            "ranked": past.status == "won" and not past.unranked,
            "details": details or None,
        }
        return Put(history, values)

    async def write(self, player: str, past: PastGame, *, public: bool) -> None:
        await self._database.write(self.row(player, past, public=public))

    async def page(
        self, player: str, offset: int, limit: int, *, own: bool, without: list[str]
    ) -> tuple[int, list[PastGame]]:
        """How many there are, and some of them, the latest first."""
        wanted = [history.c.player == player, history.c.game.not_in(without)]
        if not own:
            wanted.append(history.c.public)
        count = select(func.count()).select_from(history).where(*wanted)
        latest = history.c.ended_at.desc(), history.c.game.desc()
        some = select(history).where(*wanted).order_by(*latest).offset(offset).limit(limit)

        def read(connection: Connection) -> tuple[int, Sequence[Row[Any]]]:
            return connection.execute(count).scalar_one(), connection.execute(some).all()

        total, rows = await self._database.reading(read)
        return total, list(map(_past_game, rows))

    async def expire(self, before: int) -> None:
        """A row stays as long as its game does."""
        kept = exists().where(games.c.id == history.c.game)
        await self._database.delete(history, (history.c.ended_at < before) & ~kept)


def _past_game(row: Row[Any]) -> PastGame:
    return PastGame(**{name: getattr(row, name) for name in _FIELDS}, **row.details or {})
