"""Pairing a pool's seekers. It is a job on the durable queue, which lasts while anyone waits."""

import asyncio

from _livemines_core.pairing import Seeker, pair

from .._redis.clock import Clock
from .._redis.ids import new_id
from .queue import POOLS, Match, Pool, SeekerQueue

PAIR = "pair_seekers"
_WIDENING_MS = 200
_ALONE_MS = 2000  # To notice that a lone seeker's node has died.
_AT_ONCE = 100  # So that a crowd holds up nobody's move.


class Matchmaker:
    def __init__(self, queue: SeekerQueue, clock: Clock) -> None:
        self._queue = queue
        self._clock = clock

    async def pair_pool(self, name: str) -> int | None:
        pool, queue = POOLS[name], self._queue
        seekers = await queue.seekers(pool)
        connected = await queue.connected([seeker.player for seeker in seekers])
        await asyncio.gather(*(queue.leave(pool, s) for s in seekers if s.player not in connected))
        pairs = pair((s for s in seekers if s.player in connected), self._clock.now())
        waiting = len(connected)
        for first in range(0, len(pairs), _AT_ONCE):
            made = (self._match(pool, two) for two in pairs[first : first + _AT_ONCE])
            waiting -= 2 * sum(await asyncio.gather(*made))
        if not waiting:
            return None
        return self._clock.now() + (_ALONE_MS if waiting == 1 else _WIDENING_MS)

    async def _match(self, pool: Pool, two: tuple[Seeker, Seeker]) -> bool:
        match = Match(
            race=new_id(),
            level=pool.level,
            players=[seeker.player for seeker in two],
            listed=all(seeker.listed for seeker in two),
            at=self._clock.now(),
            rated=True,
        )
        return await self._queue.pair(pool, two, match)
