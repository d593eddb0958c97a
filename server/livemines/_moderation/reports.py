"""Players' open reports, and the results that a moderator has found to be in order."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from _livemines_core.calendar import DAY_MS
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.database import Database
from .._archive.rows import Put, put_rows
from .._archive.schema.moderation import cleared_results, reports
from .._redis.clock import Clock

_KEPT_MS = 30 * DAY_MS
_MOST = 1000
_MOST_EACH = 10


class OpenReport(NamedTuple):
    reporter: str
    player: str
    about: str  # The id of the game or the club. Empty if it is about the player's name.
    kind: str
    name: str  # As it was when it was reported.
    at: int


def close_reports(connection: Connection, **which: str) -> None:
    connection.execute(delete(reports).filter_by(**which))


def clear_result(connection: Connection, game: str) -> None:
    put_rows(connection, [Put(cleared_results, {"game": game})])


class Reports:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def all(self) -> list[OpenReport]:
        """The oldest first."""
        recent = select(reports).where(reports.c.at >= self._clock.now() - _KEPT_MS)
        return list(map(OpenReport._make, await self._database.read(recent.order_by(reports.c.at))))

    async def add(self, report: OpenReport) -> None:
        """The same report counts once."""
        waiting = await self.all()
        if report[:3] in [it[:3] for it in waiting]:
            return
        own = sum(it.reporter == report.reporter for it in waiting)
        if own >= _MOST_EACH or len(waiting) >= _MOST:
            text = Text("reports.too_many", "Too many reports are waiting. Try again another day.")
            raise Refusal("forbidden", text)
        await self._database.write(Put(reports, report._asdict()))

    async def expire(self) -> None:
        await self._database.delete(reports, reports.c.at < self._clock.now() - _KEPT_MS)

    async def is_cleared(self, game: str) -> bool:
        return bool(await self._database.read(select(cleared_results).filter_by(game=game)))
