"""Redis's clock, which every node shares, read without a round trip."""

from time import monotonic

from .caller import Caller
from .keys import central


class Clock:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._offset = 0.0

    def now(self) -> int:
        """Milliseconds since 1970."""
        return int((monotonic() + self._offset) * 1000)

    async def adjust(self) -> None:
        asked = monotonic()
        seconds, microseconds = await self._caller.call("time", [central("format")])
        theirs = int(seconds) + int(microseconds) / 1e6
        # Redis read its clock between question and answer. Moving no further than that proves
        # necessary keeps a slow answer from jolting the games in progress.
        self._offset = min(max(self._offset, theirs - monotonic()), theirs - asked)
