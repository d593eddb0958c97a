"""For how long this node has been able to take moves. It writes nothing to find out."""

from .clock import Clock

_GAP_MS = 2000  # Several heartbeats.


class Uptime:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since = self._confirmed_at = 0

    def confirm(self) -> None:
        """Note that Redis would take a move now."""
        steps = self._clock.steps  # Left out, so that setting the clock is no outage.
        self._since, self._confirmed_at = self.since() - steps, self._clock.now() - steps

    def since(self) -> int:
        """The end of the last outage. The time before this node started counts as one."""
        now, steps = self._clock.now(), self._clock.steps
        return now if now - steps - self._confirmed_at > _GAP_MS else self._since + steps
