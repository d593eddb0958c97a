"""A game's spectators."""

import asyncio

from _livemines_core.grid import Cells

from .._messaging.fan_out import send_in_slices
from .._messaging.visitor import Visitor
from .backlog import Backlog, Describe
from .thumbnails import Thumbnails


class Audience:
    """A game's spectators on this node. When it falls behind, it merges what it has missed."""

    def __init__(self, thumbnails: Thumbnails) -> None:
        self.members: dict[Visitor, bool] = {}  # Each, with False if they only show a thumbnail.
        self._thumbnails = thumbnails
        self._backlog: Backlog | None = None
        self._sending: asyncio.Task[None] | None = None

    @property
    def catching_up(self) -> bool:
        return self._sending is not None

    def fell_behind(self, describe: Describe, since: int | None, touched: Cells = 0) -> None:
        """Note a change after version `since`.

        `describe` is not kept, so that a live game is no cycle and is freed once it is dropped.
        """
        if self._backlog:
            self._backlog.add(since, touched)
        elif True in self.members.values():
            self._backlog = Backlog(describe, since, touched)
            self._sending = self._sending or asyncio.create_task(self._catch_up())
        self._thumbnails.fell_behind(self, describe, since, touched)

    async def _catch_up(self) -> None:
        try:
            while backlog := self._backlog:
                self._backlog = None
                spectators = [visitor for visitor, counted in self.members.items() if counted]
                await send_in_slices(self.members, backlog.frame(), among=spectators)
        finally:
            self._sending = None
