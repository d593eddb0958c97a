"""One ranking, and one player's entry in it. Redis's keys and members are a stored format."""

from functools import lru_cache
from typing import NamedTuple, Self

from _livemines_core.calendar import DAY_MS, HOUR_MS, start_of_week
from _livemines_core.protocol.rankings import By, Period
from _livemines_core.sorts import Sort

from .._redis.keys import central
from .measures import Win


class Term(NamedTuple):
    """One day or week, or all time."""

    period: Period
    start: int
    end: int  # 0 for all time.

    @property
    def prefix(self) -> str:
        return central(f"ranks:{self.period}-{self.start // DAY_MS}:")

    @property
    def channel_prefix(self) -> str:
        """It outlasts midnight."""
        return central(f"ranks:{self.period}:")

    @property
    def expires_at(self) -> int:
        return self.end and self.end + HOUR_MS

    def entries_key(self, player: str) -> str:
        """A player's member of each ranking of this term, by the ranking's name."""
        return f"{self.prefix}of:{player}"


ALL_TIME = Term("all", 0, 0)


def term_of(period: Period, at: int) -> Term:
    return ALL_TIME if period == "all" else _term_of(period, at - at % DAY_MS)


@lru_cache(64)
def _term_of(period: Period, day: int) -> Term:
    start, days = (start_of_week(day), 7) if period == "week" else (day, 1)
    return Term(period, start, start + days * DAY_MS)


class Ranking(NamedTuple):
    by: By
    level: str  # Or `combined`.
    sort: Sort
    bots: bool
    no_flag: bool = False
    term: Term = ALL_TIME

    @property
    def name(self) -> str:
        """Within its term."""
        pool, flags = "bots" if self.bots else "people", "no-flag" if self.no_flag else "any"
        return f"{self.by}:{pool}:{self.sort}:{flags}:{self.level}"

    @property
    def key(self) -> str:
        return self.term.prefix + self.name

    @property
    def channel(self) -> str:
        return self.term.channel_prefix + self.name


def daily_ranking(level: str, at: int, *, bots: bool) -> Ranking:
    return Ranking("time", level, "no-guess", bots, term=term_of("daily", at))


class Entry(NamedTuple):
    """The game behind a row. A member starts with when it ended, so a tie goes to the earlier."""

    ended_at: int
    player: str
    game: str
    time_ms: int
    bbbv: int  # 0 if it is not to be shown.
    listed: bool

    def member(self) -> str:
        ended_at, player, game, time_ms, bbbv, listed = self
        return f"{ended_at:013} {player} {game} {time_ms} {bbbv} {listed:d}"

    @classmethod
    def read(cls, member: bytes) -> Self:
        ended_at, player, game, time_ms, bbbv, listed = member.decode().split()
        return cls(int(ended_at), player, game, int(time_ms), int(bbbv), listed == "1")

    @classmethod
    def of(cls, win: Win) -> Self:
        return cls(win.ended_at, win.player, win.game, win.time_ms, win.bbbv or 0, win.listed)
