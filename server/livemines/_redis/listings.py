"""What the lobby offers: ids by when they were last active, forgotten by age."""

from .caller import Caller
from .keys import central


class Listing:
    def __init__(self, caller: Caller, name: str, fresh_ms: int) -> None:
        self._caller = caller
        self._key = central(name)
        self._fresh_ms = fresh_ms

    def touch(self, identifier: str, now: int) -> None:
        self._caller.post(
            ("ZADD", self._key, now, identifier),
            ("ZREMRANGEBYSCORE", self._key, 0, now - self._fresh_ms),
        )

    def drop(self, identifier: str) -> None:
        self._caller.post(("ZREM", self._key, identifier))

    async def latest(self, now: int, limit: int) -> list[str]:
        found = await self._caller.get(
            "ZREVRANGEBYSCORE", self._key, "+inf", now - self._fresh_ms, "LIMIT", 0, limit
        )
        return [identifier.decode() for identifier in found]
