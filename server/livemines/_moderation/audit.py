"""Who did what to whom. It holds ids and no names, so a deleted player leaves only an id."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from _livemines_core.protocol.moderation import AuditEntry
from _livemines_core.refusal import Refusal

from .._redis.caller import Caller
from .._redis.clock import Clock
from .._redis.keys import central

KEPT = 10_000
_KEY = central("audit")


class AuditLog:
    def __init__(self, caller: Caller, clock: Clock) -> None:
        self._caller = caller
        self._clock = clock

    @asynccontextmanager
    async def recording(
        self, by: str | None, action: str, player: str | None = None, detail: str = ""
    ) -> AsyncIterator[None]:
        """The entry goes first, so that a crash leaves no action without one."""
        entry = AuditEntry(at=self._clock.now(), action=action, by=by, player=player, detail=detail)
        stored = entry.model_dump_json(exclude_defaults=True)
        adding = ("LPUSH", _KEY, stored), ("LTRIM", _KEY, 0, KEPT - 1)
        await self._caller.run(*adding, even_when_full=True)
        try:
            yield
        except Refusal as refusal:
            if refusal.code != "unavailable":  # Nothing was done.
                await self._caller.run(("LREM", _KEY, 1, stored))
            raise

    async def latest(self, most: int) -> list[AuditEntry]:
        stored = await self._caller.get("LRANGE", _KEY, 0, most - 1)
        return list(map(AuditEntry.model_validate_json, stored))

    async def about(self, player: str) -> list[AuditEntry]:
        field = f'"player":"{player}"'.encode()
        stored = await self._caller.get("LRANGE", _KEY, 0, -1)
        return [AuditEntry.model_validate_json(entry) for entry in stored if field in entry]
