"""Writing to crowds without keeping a player waiting."""

import asyncio
from collections.abc import Callable, Collection
from typing import TypeAlias

from _livemines_core.grid import Cells

from .._messaging.visitor import Visitor

_SLICE = 16

Describe: TypeAlias = Callable[[int | None, Cells], bytes]


async def send_in_slices(
    visitors: Collection[Visitor], frame: bytes, but: Visitor | None = None
) -> None:
    """Send to all who are still there, letting other work in after every few."""
    for sent, visitor in enumerate(tuple(visitors), 1):
        if visitor in visitors and visitor is not but:
            visitor.send(frame)
        if sent % _SLICE == 0:
            await asyncio.sleep(0)


class Audience:
    """A game's spectators on this node. When it falls behind, it merges what it has missed."""

    def __init__(self) -> None:
        self.members: dict[Visitor, bool] = {}  # Each, with whether they count as a spectator.
        self._behind = False
        self._since: int | None = None
        self._touched: Cells = 0
        self._task: asyncio.Task[None] | None = None

    def fell_behind(self, describe: Describe, since: int | None, touched: Cells = 0) -> None:
        """Note a change after version `since`. With None, only the whole game will do.

        `describe` is not kept, so that a live is no cycle and is freed as soon as it is dropped.
        """
        if not self._behind or since is None:
            self._since = since
        self._behind = True
        # Not the net difference: someone who joined in between saw a flag that came and went.
        self._touched |= touched
        if self._task is None:
            self._task = asyncio.create_task(self._catch_up(describe))

    async def _catch_up(self, describe: Describe) -> None:
        try:
            while self._behind:
                frame = describe(self._since, self._touched)
                self._behind, self._touched = False, 0
                await send_in_slices(self.members, frame)
        finally:
            self._task = None
