"""The one address that is kept for each player, so that a ban can stop new guests from it."""

from _livemines_core.calendar import DAY_MS

from .._redis.client import Redis
from .._redis.ids import derived_id
from .._redis.keys import spread
from .store import player_key

KEPT_DAYS = 7
"""After a player's last `hello`. It is also the longest that an address can be closed."""


def _last_key(player: str) -> str:
    return spread("last-address", player)


def _closed_key(hashed: str) -> str:
    """The banned players who close an address, each with until when."""
    return spread("closed-address", hashed)


class Addresses:
    def __init__(self, redis: Redis) -> None:
        self._caller = redis.caller
        self._clock = redis.clock
        self._kept_ms = min(KEPT_DAYS * DAY_MS, redis.retention.guest_ms)  # Outlives no guest.

    async def note(self, player: str, address: str | None) -> None:
        if address is None:
            return
        keep = "SET", _last_key(player), derived_id(address), "PX", self._kept_ms
        await self._caller.run_if_exists(player_key(player), keep, even_when_full=True)

    async def last_of(self, player: str) -> str | None:
        hashed = await self._caller.get("GET", _last_key(player))
        return hashed.decode() if hashed else None

    async def is_closed(self, address: str | None) -> bool:
        if address is None:
            return False
        key = _closed_key(derived_id(address))
        return bool(await self._caller.get("ZCOUNT", key, self._clock.now(), "+inf"))

    async def close(self, player: str, for_ms: int) -> None:
        if hashed := await self.last_of(player):
            key = _closed_key(hashed)
            await self._caller.run(("PEXPIRE", _last_key(player), for_ms, "GT"))
            await self._caller.run(
                ("ZADD", key, self._clock.now() + for_ms, player),
                ("PEXPIRE", key, for_ms, "NX"),
                ("PEXPIRE", key, for_ms, "GT"),
                even_when_full=True,
            )

    async def reopen(self, player: str) -> None:
        if hashed := await self.last_of(player):
            await self._caller.run(("ZREM", _closed_key(hashed), player))

    async def forget(self, player: str) -> None:
        await self.reopen(player)
        await self._caller.run(("DEL", _last_key(player)))
