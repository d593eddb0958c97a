"""The contenders of periods that have ended, in the archive."""

from sqlalchemy import select

from .._archive.database import Database
from .._archive.rows import Put
from .._archive.schema.games import winners
from .contenders import Contender
from .store import Entry


class WinnerTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def write(self, series: str, contenders: list[Contender]) -> None:
        rows = ({"series": series, "start": start} | it._asdict() for start, it in contenders)
        await self._database.write(*(Put(winners, row) for row in rows))

    async def read(self, series: str, before: int, periods: int) -> list[Contender]:
        ours, start = winners.c.series == series, winners.c.start
        latest = select(start).distinct().where(ours, start < before).order_by(start.desc())
        query = select(start, *winners.c[Entry._fields]).where(
            ours, start.in_(latest.limit(periods).correlate(None))
        )
        return [Contender(row[0], Entry._make(row[1:])) for row in await self._database.read(query)]

    async def expire(self, before: int) -> None:
        """A period goes whole, so that no runner-up is left as its winner."""
        start = winners.c.start
        old = (start < before) & ((start > 0) | (winners.c.ended_at < before))
        await self._database.delete(winners, old)
