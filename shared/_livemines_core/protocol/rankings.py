"""Leaderboards and profiles."""

from typing import Annotated, Literal

from pydantic import Field

from ..game import Status
from ..levels import Level, RankedLevel
from ..modes import Mode
from ..text import Phrase
from .base import ChoosesSort, Count, Id, OfSort, Part, Person, Reply, Request, WithFace
from .ratings import Rating

LevelOrCombined = Literal[RankedLevel, "combined"]
Period = Literal["all", "week", "today", "daily"]
By = Literal["time", "speed", "efficiency", "streak", "mastery", "win_rate"]


class GetLeaderboard(ChoosesSort, Request):
    """Answer: `leaderboard`."""

    type: Literal["leaderboard"]
    level: LevelOrCombined
    by: By = "time"
    """`combined` and `daily` go by `time` alone, and only bots have a `win_rate`. That, `streak`
    and `mastery` are for all time, with flags or without."""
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
    game: str | None = None
    """Left out for strangers if it is unlisted. On the combined ranking, the latest of the three,
    and for a run of games, the last."""
    ended_at: int
    """Milliseconds since 1970."""
    bbbv: int | None = None
    bbbv_per_second: float | None = None


class Row(BestTime, WithFace):
    rank: int
    player: str
    name: str
    value: int | float
    """What is ranked, in the unit that a `result` has for it. A win rate runs from 0 to 1."""
    parts: list[BestTime] | None = None
    """On the combined ranking: the beginner, intermediate and expert times."""


class Leaderboard(OfSort, Reply):
    type: Literal["leaderboard"] = "leaderboard"
    level: LevelOrCombined
    by: By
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


class LevelRecord(OfSort):
    """A player's solo games at one level. Unlisted games are counted only in one's own."""

    level: RankedLevel
    played: int
    """Games that ended."""
    won: int
    given_up: int
    """Games that were left for a new one, and have not ended since."""
    win_streak: int
    best_win_streak: int
    mastery: int
    """The most wins in 100 games in a row."""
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


class GetFeats(Request):
    """What one's own ended game has changed. Answer: `feats`."""

    type: Literal["feats"]
    game: Id


class Feats(Reply):
    type: Literal["feats"] = "feats"
    streak: int | None = None
    """The wins in a row up to this one, if it counts for a streak."""
    best_before_ms: int | None = None
    """The player's best ranked time at that level before this game, on any sort of board."""
    bests: list[By]
    """The measures in which this game holds the player's all-time record."""
