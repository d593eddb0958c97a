"""What is kept about addresses, always as keyed hashes: who came from one, and its wrong codes."""

import hmac
from contextlib import suppress

from sqlalchemy import Connection, bindparam, delete, select

from _livemines_core.calendar import DAY_MS

from .._archive.database import Database
from .._archive.errors import ArchiveUnavailable
from .._archive.grouping import Grouped
from .._archive.rows import IDS, Put, put_rows
from .._archive.schema.moderation import closed_addresses
from .._redis.caller import Command
from .._redis.client import Redis
from .._redis.ids import derived_id
from .._redis.keys import central, spread

KEPT_DAYS = 7
"""After a player's last `hello`. It is also the longest that an address can be closed."""
ADDRESS_KEY = central("address-key")

_CLOSED = select(closed_addresses.c.address).where(
    closed_addresses.c.address.in_(IDS), closed_addresses.c.until > bindparam("now")
)


def keyed(key: bytes, plain_hash: str) -> str:
    """The releases stored the plain hash, so the upgrade can turn theirs into this."""
    return hmac.new(key, plain_hash.encode(), "sha256").hexdigest()[:24]


def last_address_key(player: str) -> str:
    return spread("came-from", player)


def close_address(connection: Connection, player: str, hashed: str | None, until: int) -> None:
    """It replaces the player's earlier closing. With no address, that is only lifted."""
    connection.execute(delete(closed_addresses).filter_by(player=player))
    if hashed:
        row = {"address": hashed, "player": player, "until": until}
        put_rows(connection, [Put(closed_addresses, row)])


class Addresses:
    def __init__(self, redis: Redis, database: Database) -> None:
        self._caller = redis.caller
        self._clock = redis.clock
        self._database = database
        self._kept_ms = min(KEPT_DAYS * DAY_MS, redis.retention.guest_ms)  # Outlives no guest.
        self._key = b""
        self._lookups = Grouped(self._closed_among, urgent=True)

    async def hashed(self, address: str) -> str:
        self._key = self._key or await self._caller.get("GET", ADDRESS_KEY)
        return keyed(self._key, derived_id(address))

    async def note(self, player: str, address: str | None) -> None:
        if address is None:
            return
        keep = "SET", last_address_key(player), await self.hashed(address), "PX", self._kept_ms
        await self._caller.run(keep, even_when_full=True)

    async def last_of(self, player: str) -> str | None:
        hashed = await self._caller.get("GET", last_address_key(player))
        return hashed.decode() if hashed else None

    async def forget(self, player: str) -> None:
        await self._caller.run(("DEL", last_address_key(player)))

    async def is_closed(self, address: str | None) -> bool:
        """While the database is down, every newcomer is let in rather than none."""
        if address is None or self._database.refuses_writes():
            return False
        hashed = await self.hashed(address)
        with suppress(ArchiveUnavailable):
            return hashed in await self._lookups.add(hashed)
        return False

    async def _closed_among(self, hashed: list[str]) -> set[str]:
        rows = await self._database.read(_CLOSED, ids=list(set(hashed)), now=self._clock.now())
        return {row.address for row in rows}

    async def expire(self) -> None:
        await self._database.delete(closed_addresses, closed_addresses.c.until < self._clock.now())

    async def wrong_attempts(self, who: str, window_ms: int, *, add: bool) -> tuple[int, int]:
        """The earlier wrong codes from `who` in this window, and the time left in it."""
        key = spread("attempts", await self.hashed(who))
        counting: list[Command] = [("INCR", key), ("PEXPIRE", key, window_ms, "NX")] if add else []
        earlier, *_, left = await self._caller.run(("GET", key), *counting, ("PTTL", key))
        return int(earlier or 0), left
