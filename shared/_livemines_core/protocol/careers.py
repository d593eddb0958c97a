"""Looking back: whole histories, careers and past winners."""

from typing import Annotated, Literal

from pydantic import Field

from ..levels import Level, RankedLevel
from ..modes import Mode
from .base import ChoosesSort, Count, Id, Part, Reply, Request
from .rankings import BestTime, PastGame, Row

Span = Literal["daily", "day", "week", "all"]


class GetHistory(Request):
    """A player's ended games that match every filter given. Answer: `history`."""

    type: Literal["history"]
    player: Id
    level: Level | None = None
    mode: Mode | None = None
    status: Literal["won", "lost"] | None = None
    offset: Count = 0
    limit: Annotated[int, Field(ge=1, le=200)] = 50


class HistoryPage(Reply):
    type: Literal["history"] = "history"
    total: int
    """How many match. Unlisted games are only in one's own history."""
    games: list[PastGame]
    """The latest first."""


class GetCareer(ChoosesSort, Request):
    """Answer: `career`."""

    type: Literal["career"]
    player: Id
    level: RankedLevel


class CareerWeek(Part):
    monday: str
    """The UTC date, as YYYY-MM-DD."""
    wins: int
    best: BestTime
    median_ms: int
    bbbv_per_second: float | None = None
    """The median."""


class Career(Reply):
    """A player's ranked solo wins at one level. Unlisted games are only in one's own."""

    type: Literal["career"] = "career"
    weeks: list[CareerWeek]
    """The weeks that have a win, the oldest first."""
    records: list[BestTime]
    """Each win that beat all before it, the oldest first."""


class GetWinners(ChoosesSort, Request):
    """The fastest people of periods that have ended. Answer: `winners`."""

    type: Literal["winners"]
    span: Span
    """`daily` is the daily board, whatever the sort. `all` is the all-time record."""
    level: RankedLevel
    before: Annotated[int, Field(ge=0, le=2**53)] | None = None
    """The `next` of the page before."""


class Podium(Part):
    day: str
    """The UTC date on which the period began, or the record was set."""
    rows: list[Row]
    """The best three, or the one who set the record."""


class Winners(Reply):
    type: Literal["winners"] = "winners"
    podiums: list[Podium]
    """The latest first."""
    next: int | None = None
    """Present if there are older ones."""
