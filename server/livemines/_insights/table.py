"""Analysed games and claimed imports, in the database."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import select

from _livemines_core.insights.summary import METHOD
from _livemines_core.protocol.insights import GameInsight

from .._archive.database import Database
from .._archive.rows import Put
from .._archive.schema.insights import claimed_imports, game_insights


class Ended(NamedTuple):
    """A game that Insights may cover. These sort from the oldest to the latest."""

    ended_at: int
    game: str
    level: str


class InsightTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def analysed(self, player: str, level: str) -> dict[str, GameInsight | None]:
        """None stands for a game that is no evidence."""
        query = select(game_insights.c.game, game_insights.c.figures)
        rows = await self._database.read(query.filter_by(player=player, level=level, method=METHOD))
        return {game: figures and GameInsight.model_validate(figures) for game, figures in rows}

    async def all_analysed(self, player: str) -> list[GameInsight]:
        query = select(game_insights.c.figures).filter_by(player=player, method=METHOD)
        rows = await self._database.read(query.order_by(game_insights.c.ended_at))
        return [GameInsight.model_validate(row.figures) for row in rows if row.figures]

    async def keep(self, player: str, found: Mapping[Ended, GameInsight | None]) -> None:
        rows = [
            {"player": player, "method": METHOD, "figures": insight and insight.model_dump()}
            | ended._asdict()
            for ended, insight in found.items()
        ]
        await self._database.write(*(Put(game_insights, row) for row in rows))

    async def forget(self, player: str, games: Collection[str]) -> None:
        table = game_insights
        await self._database.delete(table, (table.c.player == player) & table.c.game.in_(games))

    async def claimed(self, player: str) -> list[Ended]:
        query = select(*(claimed_imports.c[name] for name in Ended._fields))
        return [Ended(*row) for row in await self._database.read(query.filter_by(player=player))]

    async def claim(self, player: str, imports: Collection[Ended]) -> None:
        rows = [{"player": player} | ended._asdict() for ended in imports]
        await self._database.write(*(Put(claimed_imports, row) for row in rows))

    async def disclaim(self, player: str, games: Collection[str]) -> None:
        claims = claimed_imports.c
        theirs = (claims.player == player) & claims.game.in_(games)
        await self._database.delete(claimed_imports, theirs)
        await self.forget(player, games)

    async def expire(self, before: int) -> None:
        for table in (game_insights, claimed_imports):
            await self._database.delete(table, table.c.ended_at < before)
