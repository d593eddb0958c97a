"""A game's spectators."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias

from _livemines_core.grid import Cells

from .._messaging.fan_out import send_in_slices
from .._messaging.visitor import Visitor

Describe: TypeAlias = Callable[[int | None, Cells], bytes]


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

        `describe` is not kept, so that a live game is no cycle and is freed once it is dropped.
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
