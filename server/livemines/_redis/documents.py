"""Small records that are replaced whole, and only by someone who saw the last one."""

from .caller import Caller
from .keys import spread


class Documents:
    def __init__(self, caller: Caller, kind: str, lifetime_ms: int) -> None:
        self._caller = caller
        self._kind = kind
        self._lifetime_ms = lifetime_ms

    def channel(self, identifier: str) -> str:
        return spread(self._kind, identifier)

    async def read(self, identifier: str) -> bytes:
        """The document, or nothing."""
        return await self._caller.get("GET", self.channel(identifier)) or b""

    async def replace(self, identifier: str, seen: bytes, document: bytes) -> bytes:
        """Store the document if `seen` is still there. Either way, gives what is there now."""
        stored: bytes = await self._caller.call(
            "replace", [self.channel(identifier)], seen, document, self._lifetime_ms
        )
        return stored
