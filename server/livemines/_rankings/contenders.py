"""The best few wins of each period, which outlast its ranking. A stored format.

More than a podium is kept, since a winner may yet be banned, removed or deleted. Redis gathers
them, and a job moves them to the archive when their period ends. So nothing depends on the server
being up at midnight, and an ending that is recorded late only runs that job again.
"""

import asyncio
from itertools import product
from typing import TYPE_CHECKING, NamedTuple, Self, get_args

from _livemines_core.calendar import DAY_MS, end_of_day, end_of_week, start_of_week
from _livemines_core.levels import LEVELS
from _livemines_core.protocol.careers import Span

from .._jobs.runner import JobRunner
from .._redis.caller import Caller
from .._redis.keys import central
from .._redis.retention import Retention
from .history import totals_name
from .store import BARRED, Entry

if TYPE_CHECKING:
    from .winner_table import WinnerTable

_CLOSE = "close-period"
_MOST, _MOST_EACH = 30, 3


class Series(NamedTuple):
    """One contest, held period after period. All time is a single period that starts at 0."""

    span: Span
    level: str
    no_guess: bool

    @property
    def name(self) -> str:
        return f"{self.span}:{totals_name(self.level, self.no_guess or self.span == 'daily')}"

    def start(self, at: int) -> int:
        if self.span == "all":
            return 0
        return start_of_week(at) if self.span == "week" else end_of_day(at) - DAY_MS


class Contender(NamedTuple):
    start: int
    entry: Entry

    def member(self) -> str:
        return f"{self.entry.time_ms:013} {self.entry.member()}"

    @classmethod
    def read(cls, member: bytes, score: bytes) -> Self:
        time_ms, rest = member.split(b" ", 1)
        return cls(int(score), Entry.read(rest, time_ms))


def _key(series: str) -> str:
    return central(f"ranking:winners:{series}")


class Contenders:
    def __init__(
        self, caller: Caller, jobs: JobRunner, retention: Retention, table: "WinnerTable | None"
    ) -> None:
        self._caller = caller
        self._queue = jobs.queue
        self._finished_ms = retention.finished_ms
        self._table = table
        jobs.register(_CLOSE, self._close, at_once=8)

    async def add(self, series: Series, entry: Entry) -> None:
        """Safe to repeat."""
        start, for_good = series.start(entry.ended_at), series.span == "all"
        keys, member = [_key(series.name), BARRED], Contender(start, entry).member()
        most = 0 if for_good else _MOST  # A record that has fallen is still history.
        if not await self._caller.call("add_contender", keys, start, member, most, _MOST_EACH):
            return
        end = (end_of_week if series.span == "week" else end_of_day)(entry.ended_at)
        if self._table:
            await self._queue.add(_CLOSE, f"{series.name}@{start}", end)
        elif not for_good:  # They stay for as long as their replays do.
            await self._queue.add(_CLOSE, f"{series.name}@{start}", end + self._finished_ms)

    async def read(self, series: Series, before: int, periods: int) -> dict[int, list[Entry]]:
        """The latest periods that start before a time, the latest first, each the fastest first."""
        # Redis first: what leaves it meanwhile is in the archive by then.
        found = await self._recent(series.name, 0, before - 1)
        if self._table:
            found += await self._table.read(series.name, before, periods)
        starts = sorted({start for start, _ in found}, reverse=True)[:periods]
        return {start: sorted({e for at, e in found if at == start}) for start in starts}

    async def forget(self, player: str) -> None:
        """From Redis. The archive drops a deleted player's rows by itself."""
        every = {Series(*it).name for it in product(get_args(Span), LEVELS, (False, True))}
        await asyncio.gather(
            *(self._caller.call("forget_contender", [_key(name)], player) for name in every)
        )

    async def _recent(self, series: str, first: int, last: int) -> list[Contender]:
        flat = await self._caller.get("ZRANGEBYSCORE", _key(series), first, last, "WITHSCORES")
        return list(map(Contender.read, flat[::2], flat[1::2]))

    async def _close(self, period: str) -> None:
        series, start = period.split("@")
        if contenders := await self._recent(series, int(start), int(start)):
            if self._table:
                await self._table.write(series, contenders)
            await self._caller.run(("ZREM", _key(series), *map(Contender.member, contenders)))
