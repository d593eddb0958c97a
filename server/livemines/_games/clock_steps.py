"""Keeping a game's time true when the shared clock is set."""

from _livemines_core.events import Event, clock_step
from _livemines_core.game import Game
from _livemines_core.refusal import Refusal

from .._redis.clock import Clock
from .live_game import LiveGame

_SKEW_MS = 2000  # Far more than two nodes' readings of the clock differ by.


def allow_for_steps(live: LiveGame, clock: Clock, now: int) -> None:
    """Call this before queueing an event that the game's time depends on."""
    if (
        not live.records
        or live.game.facts.clock_steps != clock.steps
        or live.game.at > now + _SKEW_MS
    ):
        live.submit(_StepTurn(clock))


class _StepTurn:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock

    def decide(self, game: Game) -> Event | None:
        steps, now = self._clock.steps, self._clock.now()
        if game.ended:
            return None
        if steps != game.facts.clock_steps:
            return clock_step(game.at + steps - game.facts.clock_steps, steps, measured=True)
        if game.last_move and game.at > now + _SKEW_MS:  # It was set while no node was running.
            return clock_step(now, steps, measured=False)
        return None

    def done(self, event: Event | None) -> None:
        pass

    def refuse(self, refusal: Refusal) -> None:
        """The event behind it meets the same refusal."""
