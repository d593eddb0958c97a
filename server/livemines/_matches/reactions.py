"""Preset reactions in a race. They travel by pub/sub alone: none is stored, and one may be lost."""

from collections import deque
from dataclasses import dataclass

from _livemines_core.protocol.base import Done
from _livemines_core.protocol.matches import React, Reaction, WatchReactions
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._messaging.fan_out import send_in_slices
from .._messaging.handlers import handles
from .._messaging.subscriptions import Subscription, Subscriptions
from .._messaging.visitor import Visitor
from .._races.store import RaceStore, no_such_race
from .._redis.caller import Caller
from .._redis.keys import spread

_PER_WINDOW, _WINDOW_MS = 3, 10_000  # For each player, over all their connections.
_SHOWN_AT_ONCE = 2  # Between two rests. In a crowd, the others are dropped.


def _channel(race: str) -> str:
    return spread("reactions", race)


@dataclass(frozen=True)
class Reactions:
    caller: Caller
    races: RaceStore
    subscriptions: Subscriptions

    @handles(React)
    async def react(self, visitor: Visitor, request: React) -> Done:
        if (race := await self.races.read(request.race)) is None:
            raise no_such_race(request.race)
        race.check_not_removed(visitor.player.id)
        key = spread("reacted", visitor.player.id)
        count, _, left_ms = await self.caller.run(
            ("INCR", key), ("PEXPIRE", key, _WINDOW_MS, "NX"), ("PTTL", key)
        )
        if count > _PER_WINDOW:
            text = Text("limits.reactions", "Too many reactions. Slow down.")
            raise Refusal("rate_limited", text, left_ms)
        reaction = Reaction(race=race.id, player=visitor.player, reaction=request.reaction)
        await self.caller.run(("SPUBLISH", _channel(race.id), reaction.encode()))
        return Done()

    @handles(WatchReactions)
    async def watch_reactions(self, visitor: Visitor, request: WatchReactions) -> None:
        race = request.race
        await self.subscriptions.follow(
            visitor, "reactions", race, lambda: _Relay(_channel(race)), request.ref
        )


class _Relay(Subscription):
    poll_seconds = 600.0
    rest_seconds = 0.5

    def __init__(self, channel: str) -> None:
        super().__init__(channel)
        self._frames: deque[bytes] = deque(maxlen=_SHOWN_AT_ONCE)

    def notify(self, message: bytes = b"") -> None:
        if message:
            self._frames.append(message)
        if message or not self.followers:
            super().notify()

    async def refresh(self, asker: Visitor | None = None, ref: int | None = None) -> None:
        if asker:
            asker.tell(Done(), ref)
            return
        for frame in [self._frames.popleft() for _ in range(len(self._frames))]:
            await send_in_slices(self.followers, frame)
