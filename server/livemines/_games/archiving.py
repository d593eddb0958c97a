"""Ended games' logs, on their way from Redis to the database.

A game's job writes its log. It runs again when the game is no longer recent, writes it once more
in case it has grown, and only then takes it out of Redis.
"""

from collections.abc import Awaitable, Callable

from _livemines_core.calendar import HOUR_MS, end_of_day
from _livemines_core.events import unpack_event
from _livemines_core.game import Facts, Game
from _livemines_core.protocol.games import Result

from .._jobs.runner import JobRunner
from .._redis.client import Redis
from .logs import ARCHIVING, GameLogs
from .reader import facts_of

_AT_ONCE = 256  # Their rows share one transaction.
_BUSY_MS = 1000
_BOT_MS = HOUR_MS // 6


class Archiving:
    """An `EndingEffect`."""

    def __init__(
        self,
        redis: Redis,
        logs: GameLogs,
        jobs: JobRunner,
        forget: Callable[[str, list[str]], Awaitable[None]],
    ) -> None:
        """`forget` is told of each player's games that leave Redis."""
        self._clock = redis.clock
        self._retention = redis.retention
        self._logs = logs
        self._forget = forget
        jobs.register(ARCHIVING, self._archive, _AT_ONCE)

    async def record(self, game: Game, result: Result) -> None:
        await self._logs.queue_for_archive(game.facts.header.id, self._clock.now())

    async def _archive(self, identifier: str) -> int | None:
        if not (records := await self._logs.read_recent(identifier)):
            return None
        facts, last_at = facts_of(identifier, records), unpack_event(records[-1]).at
        await self._logs.table.write(facts.header, records, last_at)
        if (recent_until := self._recent_until(facts, last_at)) > self._clock.now():
            return recent_until
        if not await self._logs.drop_archived(identifier, len(records)):
            return self._clock.now() + _BUSY_MS
        for player in facts.players:
            await self._forget(player, [identifier])
        return None

    def _recent_until(self, facts: Facts, last_at: int) -> int:
        if facts.sealed:  # It has an event to come.
            return last_at + self._retention.unfinished_ms
        header, lifetime = facts.header, self._retention.finished_ms
        if header.bot and not header.rules.shared:  # A bot can play thousands in an hour.
            lifetime = min(lifetime, _BOT_MS)
        # With the database down, the log shows that its player has had the day's one attempt.
        return max(last_at + lifetime, end_of_day(last_at)) if header.day else last_at + lifetime
