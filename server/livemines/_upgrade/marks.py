"""What a store remembers about itself: its format, and which archive is its own.

A change to either calls for a sweep. That job is queued first, so a node that dies in between
leaves the mark as it was, and the next one does both again.
"""

from .._jobs.queue import JobQueue
from .._redis.caller import Caller
from .._redis.errors import CannotStart
from .._redis.keys import STORE_FORMAT, central
from .sweep import FIRST, SWEEP

_FORMAT, _ARCHIVE = central("format"), central("archive")


class Marks:
    def __init__(self, caller: Caller, jobs: JobQueue) -> None:
        self._caller = caller
        self._jobs = jobs

    async def check_and_raise(self, *, archives: bool) -> None:
        """For a node that starts."""
        if not archives and await self.has_archive():
            raise CannotStart(
                "This Redis has an archive, and a node without it would lose games. "
                "Give --database-url, or run `livemines admin forget-archive` if it is lost."
            )
        if int(await self._caller.get("GET", _FORMAT) or 0) < STORE_FORMAT:
            await self._jobs.add(SWEEP, FIRST)
            await self._caller.run(("SET", _FORMAT, STORE_FORMAT), even_when_full=True)

    async def has_archive(self) -> bool:
        return bool(await self._caller.get("EXISTS", _ARCHIVE))

    async def adopt_archive(self, archive: str) -> bool:
        """Make it the store's own, unless another is. Gives whether it is now."""
        if not (own := await self._caller.get("GET", _ARCHIVE)):
            await self._jobs.add(SWEEP, FIRST)
            mark = "SET", _ARCHIVE, archive, "NX", "GET"
            (own,) = await self._caller.run(mark, even_when_full=True)
        return own in (False, archive.encode())

    async def forget_archive(self) -> None:
        await self._caller.run(("DEL", _ARCHIVE))
