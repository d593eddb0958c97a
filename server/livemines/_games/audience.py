"""A game's spectators."""

import asyncio
from collections.abc import Callable
from typing import TypeAlias

from _livemines_core.grid import Cells

from .._messaging.fan_out import send_in_slices
from .._messaging.visitor import Visitor

Describe: TypeAlias = Callable[[int | None, Cells], bytes]

_SECONDS_PER_THUMBNAIL = 0.002


class Audience:
    """A game's spectators on this node. When it falls behind, it merges what it has missed."""

    def __init__(self) -> None:
        self.members: dict[Visitor, bool] = {}  # Each, with False if they only show a thumbnail.
        self._backlogs: dict[bool, _Backlog] = {}  # Of the groups that are being sent to.

    @property
    def catching_up(self) -> bool:
        return True in self._backlogs  # Thumbnails can wait.

    def fell_behind(self, describe: Describe, since: int | None, touched: Cells = 0) -> None:
        """Note a change after version `since`. With None, only the whole game will do.

        `describe` is not kept, so that a live game is no cycle and is freed once it is dropped.
        """
        for counted in (True, False):
            if backlog := self._backlogs.get(counted):
                backlog.add(since, touched)
            elif counted in self.members.values():
                backlog = self._backlogs[counted] = _Backlog(since, touched)
                backlog.task = asyncio.create_task(self._catch_up(describe, counted, backlog))

    async def _catch_up(self, describe: Describe, counted: bool, backlog: "_Backlog") -> None:
        try:
            while backlog.behind:
                frame = describe(backlog.since, backlog.touched)
                backlog.behind, backlog.touched = False, 0
                group = [visitor for visitor, it in self.members.items() if it is counted]
                await send_in_slices(self.members, frame, among=group)
                if not counted:  # Everyone on Live has the same games open, so these add up.
                    await asyncio.sleep(len(group) * _SECONDS_PER_THUMBNAIL)
        finally:
            del self._backlogs[counted]


class _Backlog:
    __slots__ = ("behind", "since", "task", "touched")
    task: asyncio.Task[None]

    def __init__(self, since: int | None, touched: Cells) -> None:
        self.behind, self.since, self.touched = True, since, touched

    def add(self, since: int | None, touched: Cells) -> None:
        if not self.behind or since is None:
            self.since = since
        self.behind = True
        # Not the net difference: someone who joined in between saw a flag that came and went.
        self.touched |= touched
