"""One player's search, kept by the node that holds their connection."""

from contextlib import suppress
from dataclasses import dataclass

from _livemines_core.pairing import Seeker
from _livemines_core.protocol.base import Reply
from _livemines_core.protocol.matches import Seeking
from _livemines_core.refusal import Refusal

from .._jobs.queue import JobQueue
from .._messaging.subscriptions import SharedReply
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .matchmaker import PAIR
from .queue import Match, Pool, SeekerQueue, entry_of, seeker_channel
from .seating import Seating

_POLL_MS = 5000
_COMPANY_MS = 1000  # The others may be paired with each other, and leave this seeker alone.


@dataclass(frozen=True)
class Searches:
    """What all searches share."""

    queue: SeekerQueue
    seating: Seating
    jobs: JobQueue
    clock: Clock
    bot_after_ms: int


class Search(SharedReply):
    """It enters the queue again if it finds itself dropped, as after a break in pub/sub."""

    def __init__(
        self, shared: Searches, visitor: Visitor, pool: Pool, seeker: Seeker, former: str | None
    ) -> None:
        """`former` is the race of a match that is over. Any other is this search's result."""
        super().__init__(seeker_channel(seeker.player))
        self._shared = shared
        self._visitor = visitor
        self._person = visitor.player
        self._pool = pool
        self._seeker = seeker
        self._former = former
        self._entered = self._cancelled = self._over = False
        self._unannounced = False  # The matchmaker has yet to be called.
        self._match: Match | None = None

    async def read(self) -> Seeking:
        shared, seeker = self._shared, self._seeker
        reply = Seeking(level=self._pool.level)
        while True:
            standing, now = await shared.queue.standing(self._person), shared.clock.now()
            if standing.match and standing.match.race != self._former:
                self._match = standing.match
                await shared.seating.open(standing.match)
                return Seeking(level=standing.match.level, race=standing.match.race)
            if standing.entries.get(self._pool) == entry_of(seeker):
                break
            if await shared.seating.is_racing(seeker.player, standing):
                self._over = True
                return Seeking(level=reply.level, replaced=True, racing=standing.race)
            if self._over or (standing.entries and self._entered):
                self._over = True
                return Seeking(level=reply.level, replaced=True)
            if now < seeker.since or self._cancelled or not self.followers:
                break
            if await shared.queue.enter(self._pool, seeker, standing):
                self._entered = self._unannounced = True
                break
        if self._unannounced:
            await shared.jobs.add(PAIR, self._pool.name)
            self._unannounced = False
        offer_at = seeker.since + shared.bot_after_ms
        changes_in = [at - now for at in (seeker.since, offer_at) if at > now]
        alone = (await shared.queue.counts(self._person))[self._pool.level] <= 1
        self.poll_seconds = min([_POLL_MS if alone else _COMPANY_MS, *changes_in]) / 1000
        reply.delayed_ms = seeker.since - now if now < seeker.since else None
        reply.bot_offered = alone or now >= offer_at
        return reply

    def fingerprint(self, reply: Reply) -> object:
        fields = reply.model_dump()
        return fields | {"delayed_ms": bool(fields["delayed_ms"])}

    async def refresh(self, asker: Visitor | None = None, ref: int | None = None) -> None:
        await super().refresh(asker, ref)
        async with self._reading:
            if self._match and self.followers:
                await self._shared.seating.seat(self._visitor, self._match)
            if self._match or self._over:
                self.end()

    async def run(self) -> None:
        await super().run()
        async with self._reading:
            with suppress(Refusal):  # The matchmaker drops a seeker for whom nobody listens.
                await self._shared.queue.leave(self._pool, self._seeker)

    async def cancel(self) -> None:
        """Leave the queue. If the pairing was quicker, the player still gets that match."""
        if self.followers:
            self._cancelled = True
            async with self._reading:
                await self._shared.queue.leave(self._pool, self._seeker)
            await self.refresh()
