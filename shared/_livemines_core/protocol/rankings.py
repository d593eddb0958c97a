"""Leaderboards and profiles."""

from typing import Annotated, Literal

from pydantic import Field

from ..game import Status
from ..levels import Level, RankedLevel
from ..modes import Mode
from ..text import Phrase
from .base import ChoosesSort, Count, Id, OfSort, Part, Person, Reply, Request
from .ratings import Rating

LevelOrCombined = Literal[RankedLevel, "combined"]
Period = Literal["all", "week", "today", "daily"]


class GetLeaderboard(ChoosesSort, Request):
    """Answer: `leaderboard`."""

    type: Literal["leaderboard"]
    level: LevelOrCombined
    bots: bool = False
    no_flag: bool = False
    period: Period = "all"
    """`daily` is the ranking of today's daily board, whatever the sort."""
    offset: Count = 0
    limit: Annotated[int, Field(ge=1, le=100)] = 50
    around_me: bool = False
    """Centre the page on the viewer's row, if they have one."""
    follow: bool = False
    """Answer again on every change. A connection follows one leaderboard at a time."""


class BestTime(Part):
    time_ms: int
    game: str
    """On the combined ranking, the latest of the three."""
    ended_at: int
    """Milliseconds since 1970."""
    bbbv: int | None = None
    bbbv_per_second: float | None = None


class Row(BestTime):
    rank: int
    player: str
    name: str
    parts: list[BestTime] | None = None
    """On the combined ranking: the beginner, intermediate and expert times."""


class Leaderboard(OfSort, Reply):
    type: Literal["leaderboard"] = "leaderboard"
    level: LevelOrCombined
    bots: bool
    no_flag: bool
    period: Period
    total: int
    offset: int
    rows: list[Row]
    you: Row | None = None
    best: list[BestTime]
    """The viewer's own ten best times."""


class GetProfile(Request):
    """Answer: `profile`."""

    type: Literal["profile"]
    player: Id
    offset: Count = 0
    limit: Annotated[int, Field(ge=1, le=200)] = 50


class PastGame(OfSort):
    game: str
    level: Level
    mode: Mode
    status: Status
    ended_at: int
    time_ms: int
    """The ranked time, pauses included."""
    clock_ms: int | None = None
    """The personal clock, which waits during pauses."""
    progress: float
    counted: bool = False
    """Whether it counts in the win rate and the streak."""
    bbbv: int | None = None
    bbbv_per_second: float | None = None
    """By `time_ms`."""
    efficiency: float | None = None
    unranked: str | None = None
    unranked_phrase: Phrase | None = None

    @property
    def ranked(self) -> bool:
        return self.status == "won" and not self.unranked


class LevelRecord(OfSort):
    """A player's solo games at one level."""

    level: RankedLevel
    played: int
    """Games that ended."""
    won: int
    streak: int
    best_streak: int
    """These two count only the games that ended."""
    given_up: int
    """Games that were left for a new one, and have not ended since."""
    win_streak: int
    best_win_streak: int
    """These two also end at a game that is given up."""
    rank: int | None = None
    best: list[BestTime]


class Profile(Reply):
    type: Literal["profile"] = "profile"
    player: Person
    levels: list[LevelRecord]
    ratings: list[Rating]
    """For each level at which the player has had a rated match."""
    total: int
    """The length of the whole history. Unlisted games are only in one's own."""
    history: list[PastGame]
    """The latest first."""
