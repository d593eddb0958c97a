"""Players' open reports, and the results that a moderator has found to be in order."""

from collections.abc import Callable
from typing import NamedTuple

from _livemines_core.calendar import DAY_MS
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._redis.caller import Caller
from .._redis.clock import Clock
from .._redis.keys import central

_OPEN = central("reports")
_CLEARED = central("cleared-results")
_KEPT_MS = 30 * DAY_MS
_MOST = 1000
_MOST_EACH = 10


class OpenReport(NamedTuple):
    reporter: str
    player: str
    game: str  # Empty if it is about the name.


class Reports:
    def __init__(self, caller: Caller, clock: Clock) -> None:
        self._caller = caller
        self._clock = clock

    async def all(self) -> dict[OpenReport, int]:
        """Each with when it was made, the oldest first."""
        since = self._clock.now() - _KEPT_MS
        flat = await self._caller.get("ZRANGEBYSCORE", _OPEN, since, "+inf", "WITHSCORES")
        pairs = zip(flat[::2], flat[1::2], strict=True)
        return {OpenReport(*it.decode().split(" ")): int(at) for it, at in pairs}

    async def add(self, report: OpenReport) -> None:
        """The same report counts once."""
        if report in (reports := await self.all()):
            return
        own = sum(it.reporter == report.reporter for it in reports)
        if own >= _MOST_EACH or len(reports) >= _MOST:
            text = Text("reports.too_many", "Too many reports are waiting. Try again another day.")
            raise Refusal("forbidden", text)
        now = self._clock.now()
        await self._caller.run(
            ("ZREMRANGEBYSCORE", _OPEN, 0, now - _KEPT_MS),
            ("ZADD", _OPEN, now, " ".join(report)),
            ("PEXPIRE", _OPEN, _KEPT_MS),
        )

    async def close(self, which: Callable[[OpenReport], bool]) -> None:
        if closed := [" ".join(report) for report in await self.all() if which(report)]:
            await self._caller.run(("ZREM", _OPEN, *closed))

    async def clear(self, game: str) -> None:
        await self._caller.run(("SADD", _CLEARED, game))

    async def is_cleared(self, game: str) -> bool:
        return bool(await self._caller.get("SISMEMBER", _CLEARED, game))
