"""The daily boards."""

from typing import Literal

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
