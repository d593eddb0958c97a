"""Redis's clock, which every node shares, read without a round trip."""

import logging
import sys
import time
from math import inf

from .caller import Caller
from .keys import central

log = logging.getLogger(__name__)

_STEPS = central("clock-steps")
_LEAST_STEP_SECONDS = 0.2  # Less is drift.

if sys.platform == "win32":
    _steady = time.monotonic
else:
    # Unlike time.monotonic, these run on while a laptop sleeps, so waking is no step.
    _STEADY = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)

    def _steady() -> float:
        return time.clock_gettime(_STEADY)


class Clock:
    def __init__(self, caller: Caller) -> None:
        self.steps = 0
        """Milliseconds by which the clock has been set, in all. `now() - steps` never jumps."""
        self._caller = caller
        self._offset = 0.0
        self._error = inf  # How far off the offset may be, so that correcting it is no step.

    def now(self) -> int:
        """Milliseconds since 1970."""
        return int((_steady() + self._offset) * 1000)

    async def adjust(self) -> None:
        asked = _steady()
        seconds, microseconds, steps = await self._caller.call("time", [_STEPS])
        theirs = int(seconds) + int(microseconds) / 1e6
        # Redis read its clock between question and answer. Moving no further than that proves
        # necessary keeps a slow answer from jolting the games in progress.
        offset = min(max(self._offset, theirs - _steady()), theirs - asked)
        step = offset - self._offset
        if abs(step) >= _LEAST_STEP_SECONDS + self._error:
            log.warning("Redis's clock was set by %+.3f s", step)
            # Every node sees the step, and only the first adds it.
            sums = str(self.steps), str(self.steps + round(step * 1000))
            steps = await self._caller.call("add_clock_step", [_STEPS], *sums)
            self._error = inf
        self._offset, self.steps = offset, int(steps)
        self._error = min(self._error, _steady() - asked)
