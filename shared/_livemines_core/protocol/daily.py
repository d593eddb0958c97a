"""The daily boards."""

from typing import Annotated, Literal

from pydantic import Field

from ..game import Status
from ..levels import RankedLevel
from .base import Id, Part, Reply, Request


class GetDaily(Request):
    """Answer: `daily`. This starts nothing."""

    type: Literal["daily"]


class PlayDaily(Request):
    """Start or resume the one attempt at today's board. Answer: `game`."""

    type: Literal["play_daily"]
    level: RankedLevel
    day: Id | None = None
    """The day that is meant. On any other, its attempt can be resumed but not begun."""
    begin: bool = True
    """False only resumes: the answer is `not_found` until the attempt has been begun."""
    listed: bool = True


class DailyLevel(Part):
    level: RankedLevel
    finishers: int
    game: str | None = None
    """The viewer's attempt, if they have begun it."""
    status: Status | None = None
    time_ms: int | None = None
    progress: float | None = None
    rank: int | None = None


class Daily(Reply):
    type: Literal["daily"] = "daily"
    day: str
    """The UTC date, as YYYY-MM-DD."""
    next_in_ms: int
    levels: list[DailyLevel]


class PlayPastDaily(Request):
    """An unranked game on the board of a day that has ended. Answer: `game`."""

    type: Literal["play_past_daily"]
    level: RankedLevel
    day: Annotated[str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
    listed: bool = True


class GetDailyCalendar(Request):
    """Answer: `daily_calendar`."""

    type: Literal["daily_calendar"]
    month: Annotated[str, Field(pattern=r"^2[0-9]{3}-(0[1-9]|1[0-2])$")] | None = None
    """As YYYY-MM. The default is this one."""


class CalendarBoard(Part):
    day: str
    level: RankedLevel
    playable: bool
    """Whether its day has ended, so that `play_past_daily` has it."""
    game: str | None = None
    """The viewer's attempt, if it has ended."""
    outcome: Literal["won", "late", "lost"] | None = None
    """`late` is a win after the board's day had ended."""
    time_ms: int | None = None


class DailyCalendar(Reply):
    type: Literal["daily_calendar"] = "daily_calendar"
    month: str
    today: str
    streak: int
    """UTC days in a row, up to today or yesterday, on which the viewer won a daily board."""
    best_streak: int
    boards: list[CalendarBoard]
    """The month's boards that are playable or that the viewer has played."""
