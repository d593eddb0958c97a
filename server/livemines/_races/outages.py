"""For how long no node could take moves, so that a round gets that time back.

While any round runs, the nodes keep a pulse going in Redis. A gap in it is an outage.
"""

import asyncio
from contextlib import suppress
from typing import NoReturn

from _livemines_core.calendar import DAY_MS
from _livemines_core.refusal import Refusal

from .._redis.caller import Caller
from .._redis.clock import Clock
from .._redis.keys import central
from .store import RaceStore

_PULSE = central("race-pulse")
_RUNNING = central("running-rounds")
_BEAT_MS = 500
_GAP_MS = 2000


class Outages:
    def __init__(self, caller: Caller, store: RaceStore, clock: Clock) -> None:
        self._caller = caller
        self._store = store
        self._clock = clock

    async def begin_round(self, race: str) -> None:
        await self.total_ms()  # The pulse may have been resting, which is no outage of this round.
        now = self._clock.now()
        await self._caller.run(
            ("ZADD", _RUNNING, now, race), ("ZREMRANGEBYSCORE", _RUNNING, 0, now - DAY_MS)
        )

    async def end_round(self, race: str) -> None:
        await self._caller.run(("ZREM", _RUNNING, race))

    async def beat_forever(self) -> NoReturn:
        while True:
            with suppress(Refusal):
                if await self._caller.get("EXISTS", _RUNNING):
                    await self.total_ms()
            await asyncio.sleep(_BEAT_MS / 1000)

    async def total_ms(self) -> int:
        """The sum of all gaps so far. Asking is a beat too, so the latest gap is always in it."""
        while True:
            stored = await self._caller.get(*(reading := ("GET", _PULSE)))
            now = self._clock.now() - self._clock.steps  # Setting the clock is no outage.
            last, total = map(int, stored.split()) if stored else (0, 0)
            if abs(now - last) < _BEAT_MS:
                return total
            lost = now - last - _BEAT_MS if stored and now - last > _GAP_MS else 0
            beat = "SET", _PULSE, f"{now} {total + lost}"
            if await self._caller.run_if([(reading, stored)], beat):
                if lost:
                    await self._wake_rounds()
                return total + lost

    async def _wake_rounds(self) -> None:
        """Each would find out at its next deadline, but its racers should see the new time now."""
        running, now = await self._caller.get("ZRANGE", _RUNNING, 0, -1), self._clock.now()
        await asyncio.gather(*(self._store.advance_at(it.decode(), now) for it in running))
