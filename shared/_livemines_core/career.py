"""What a player's past games add up to."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from statistics import median
from typing import NamedTuple, Protocol, TypeVar

from .calendar import day_of, start_of_week
from .protocol.careers import Career, CareerWeek
from .protocol.rankings import BestTime
from .stats import per_second


class Outcome(NamedTuple):
    """As much of a history's entry as sums need. They sort by when they ended."""

    ended_at: int
    game: str
    level: str
    status: str
    time_ms: int
    bbbv: int | None

    @property
    def speed(self) -> float | None:
        return per_second(self.bbbv, self.time_ms) if self.bbbv else None


class _Timed(Protocol):
    @property
    def time_ms(self) -> int: ...


T = TypeVar("T", bound=_Timed)


def records_among(wins: Iterable[T]) -> Iterator[T]:
    """Each win that beat all before it. They come the oldest first."""
    best = None
    for win in wins:
        if best is None or win.time_ms < best:
            best = win.time_ms
            yield win


def career_of(wins: Sequence[Outcome]) -> Career:
    """The wins come the oldest first."""
    by_week = groupby(wins, lambda win: start_of_week(win.ended_at))
    weeks = [_week(monday, list(some)) for monday, some in by_week]
    return Career(weeks=weeks, records=list(map(_best_time, records_among(wins))))


def streaks(days: set[int], today: int) -> tuple[int, int]:
    """The present and the longest run of day numbers. Today's is not missed until it ends."""
    runs: dict[int, int] = {}
    for day in sorted(days):
        runs[day] = runs.get(day - 1, 0) + 1
    return runs.get(today) or runs.get(today - 1, 0), max(runs.values(), default=0)


def _week(monday: int, wins: list[Outcome]) -> CareerWeek:
    speeds = [speed for win in wins if (speed := win.speed)]
    return CareerWeek(
        monday=day_of(monday),
        wins=len(wins),
        best=_best_time(min(wins, key=lambda win: win.time_ms)),
        median_ms=int(median(win.time_ms for win in wins)),
        bbbv_per_second=round(median(speeds), 3) if speeds else None,
    )


def _best_time(win: Outcome) -> BestTime:
    return BestTime(
        time_ms=win.time_ms,
        game=win.game,
        ended_at=win.ended_at,
        bbbv=win.bbbv,
        bbbv_per_second=win.speed,
    )
