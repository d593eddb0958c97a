"""Which imports each player has, and the room that they take."""

from sqlalchemy import Connection, exists, func, select

from _livemines_core.calendar import DAY_MS
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.rows import Put, put_rows
from .._archive.schema.games import games, imports
from .._players.store import PlayerStore
from .._redis.client import Redis
from .._redis.keys import central
from .._settings import Settings

_ADDRESS_MS = 30 * DAY_MS
_OVERHEAD_BYTES = 2000  # Keys, rows and indexes, so that tiny games are not free.
_PLAYER_FULL = Text("imports.player_full", "Your imports fill your room. Delete some first.")
_ADDRESS_FULL = Text(
    "imports.address_full", "Your address has imported as much as it may in 30 days."
)
_SITE_FULL = Text("imports.site_full", "This site has no room for more imports.")


def address_bytes_key(hashed: str) -> str:
    return central(f"imported-from:{hashed}")


class ImportQuotas:
    def __init__(self, redis: Redis, players: PlayerStore, settings: Settings) -> None:
        self._caller = redis.caller
        self._clock = redis.clock
        self._addresses = players.addresses
        self._database = players.database
        self._settings = settings

    async def reserve(self, game: str, size: int, player: str, address: str) -> None:
        """The same game is charged once."""
        key, size = address_bytes_key(await self._addresses.hashed(address)), size + _OVERHEAD_BYTES
        from_address, most = int(await self._caller.get("GET", key)), self._settings
        used = select(func.coalesce(func.sum(imports.c.bytes), 0))

        def reserve(connection: Connection) -> bool:
            if connection.execute(select(imports).filter_by(player=player, game=game)).first():
                return False
            for taken, megabytes, no_room in (
                (
                    connection.scalar(used.filter_by(player=player)),
                    most.import_mb_per_player,
                    _PLAYER_FULL,
                ),
                (from_address, most.import_mb_per_address, _ADDRESS_FULL),
                (connection.scalar(used), most.import_mb_per_site, _SITE_FULL),
            ):
                if int(taken or 0) + size > megabytes * 1e6:
                    raise Refusal("forbidden", no_room)
            row = {"player": player, "game": game, "at": self._clock.now(), "bytes": size}
            put_rows(connection, [Put(imports, row)])
            return True

        if await self._database.writing(reserve, exclusive=True):
            await self._caller.run(("INCRBY", key, size), ("PEXPIRE", key, _ADDRESS_MS, "NX"))

    async def release(self, player: str, game: str) -> None:
        await self._database.delete(
            imports, (imports.c.player == player) & (imports.c.game == game)
        )

    async def games(self, player: str) -> list[str]:
        """The latest first."""
        query = select(imports.c.game).filter_by(player=player).order_by(imports.c.at.desc())
        return [row.game for row in await self._database.read(query)]

    async def expire(self, before: int) -> None:
        has_log = exists().where(games.c.id == imports.c.game)
        await self._database.delete(imports, (imports.c.at < before) & ~has_log)
