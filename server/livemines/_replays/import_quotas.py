"""Which imports each player has, and the room that they take."""

from _livemines_core.calendar import DAY_MS
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._redis.client import Redis
from .._redis.ids import derived_id
from .._redis.keys import central
from .._settings import Settings

_FOR_GOOD_MS = 36_500 * DAY_MS
_ADDRESS_MS = 30 * DAY_MS
_OVERHEAD_BYTES = 2000  # Keys, rows and indexes, so that tiny games are not free.
_NO_ROOM = {
    b"player": Text("imports.player_full", "Your imports fill your room. Delete some first."),
    b"address": Text(
        "imports.address_full", "Your address has imported as much as it may in 30 days."
    ),
    b"site": Text("imports.site_full", "This site has no room for more imports."),
}


def _keys(player: str) -> tuple[str, str, str]:
    return central("imports"), central("import-bytes"), central(f"imports:{player}")


class ImportQuotas:
    def __init__(self, redis: Redis, settings: Settings) -> None:
        self._caller = redis.caller
        self._clock = redis.clock
        self._lifetime_ms = redis.retention.archived_ms or _FOR_GOOD_MS
        megabytes = (
            settings.import_mb_per_player,
            settings.import_mb_per_address,
            settings.import_mb_per_site,
        )
        self._most = [int(each * 1e6) for each in megabytes]

    async def reserve(self, game: str, size: int, player: str, address: str) -> None:
        """The same game is charged once."""
        keys = *_keys(player), central(f"import-address:{derived_id(address)}")
        entry, now = f"{game} {size + _OVERHEAD_BYTES}", self._clock.now()
        full = await self._caller.call(
            "reserve_import", keys, entry, now, now + self._lifetime_ms, self._most, _ADDRESS_MS
        )
        if full:
            raise Refusal("forbidden", _NO_ROOM[full])

    async def release(self, player: str, game: str = "") -> None:
        await self._caller.call("release_imports", _keys(player), game)

    async def games(self, player: str) -> list[str]:
        """The latest first."""
        now = self._clock.now()
        entries = await self._caller.get("ZREVRANGEBYSCORE", _keys(player)[2], "+inf", now)
        return [entry.split()[0].decode() for entry in entries]
