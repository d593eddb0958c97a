"""A short shared list of the players whose account changed, so every node can look again."""

from .._redis.caller import Caller
from .._redis.keys import central

CHANNEL = central("notices")
EVERYONE = "*"
_KEPT = 10_000


class Notices:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    async def post(self, player: str) -> None:
        await self._caller.run(
            ("XADD", CHANNEL, "MAXLEN", "~", _KEPT, "*", "player", player),
            ("SPUBLISH", CHANNEL, ""),
            even_when_full=True,  # The list is capped, and a deletion or ban ends with this.
        )

    async def latest(self) -> bytes:
        entries = await self._caller.get("XREVRANGE", CHANNEL, "+", "-", "COUNT", 1)
        return entries[0][0] if entries else b"0-0"

    async def after(self, position: bytes) -> tuple[bytes, set[str]]:
        """The new position, and the players named since the old one."""
        entries = await self._caller.get("XRANGE", CHANNEL, b"(" + position, "+")
        players = {fields[1].decode() for _, fields in entries}
        return entries[-1][0] if entries else position, players
