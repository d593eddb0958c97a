"""Live pointers, sent to those on this node who see the board. They give way to all else."""

import asyncio
from time import monotonic

from .._games.live_game import LiveGame
from .._messaging.slices import in_slices, is_crowded

TOPIC = b"pointer"

_SLICE = 16
_REST = 2  # Times as long as a fan-out took, so that a crowd costs at most a third of the node.
_LONGEST_REST_SECONDS = 1.0
_WAIT_SECONDS = 0.01


def announcement(seat: int, frame: bytes) -> bytes:
    return b"%s %d %s" % (TOPIC, seat, frame)


class PointerRelay:
    def __init__(self) -> None:
        self._waiting: dict[LiveGame, dict[int, bytes]] = {}  # Only the latest of each seat.
        self._tasks: set[asyncio.Task[None]] = set()

    def hear(self, live: LiveGame, message: bytes) -> None:
        number, frame = message.split(b" ", 1)
        sender = int(number)
        for player, seat in live.players.items():
            if seat != sender and not player.congested:
                player.send(frame)
        if not live.audience.members or is_crowded():
            return
        if live not in self._waiting:
            self._tasks.add(task := asyncio.create_task(self._tell_audience(live)))
            task.add_done_callback(self._tasks.discard)
        self._waiting.setdefault(live, {})[sender] = frame

    async def _tell_audience(self, live: LiveGame) -> None:
        waiting = self._waiting[live]
        try:
            while waiting:
                spent = await self._fan_out(live, waiting.pop(next(iter(waiting))))
                await asyncio.sleep(min(_REST * spent, _LONGEST_REST_SECONDS))
        finally:
            del self._waiting[live]

    async def _fan_out(self, live: LiveGame, frame: bytes) -> float:
        """Gives the seconds that it spent sending."""
        audience, spent = live.audience, 0.0
        async for members in in_slices(list(audience.members), _SLICE):
            while audience.catching_up:  # noqa: ASYNC110 (An event would cost every move.)
                await asyncio.sleep(_WAIT_SECONDS)
            began = monotonic()
            for member in members:
                if audience.members.get(member) and not member.congested:  # Not to thumbnails.
                    member.send_shared(frame)
            spent += monotonic() - began
        return spent
