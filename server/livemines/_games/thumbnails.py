"""The thumbnails of all games on this node.

Everyone on Live has the same many games open. A write costs far more than a frame, so each viewer
gets the changes to all of them in one, and the more viewers there are, the less often.
"""

import asyncio
from collections import defaultdict
from typing import Protocol

from _livemines_core.grid import Cells

from .._messaging.slices import in_slices
from .._messaging.visitor import Visitor
from .backlog import Backlog, Describe

_SECONDS_PER_VIEWER = 0.002
_GAMES_AT_ONCE = 8
_VIEWERS_AT_ONCE = 24


class Watched(Protocol):
    members: dict[Visitor, bool]  # Each, with False if they only show a thumbnail.


class Thumbnails:
    def __init__(self) -> None:
        self._backlogs: dict[Watched, Backlog] = {}
        self._sending: asyncio.Task[None] | None = None

    def fell_behind(
        self, audience: Watched, describe: Describe, since: int | None, touched: Cells
    ) -> None:
        if backlog := self._backlogs.get(audience):
            backlog.add(since, touched)
        elif False in audience.members.values():
            self._backlogs[audience] = Backlog(describe, since, touched)
            self._sending = self._sending or asyncio.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        try:
            while self._backlogs:
                viewers = await self._send_backlogs()
                await asyncio.sleep(viewers * _SECONDS_PER_VIEWER)
        finally:
            self._sending = None

    async def _send_backlogs(self) -> int:
        """Gives the number of viewers."""
        due: dict[Visitor, list[tuple[dict[Visitor, bool], bytes]]] = defaultdict(list)
        async for audiences in in_slices(list(self._backlogs), _GAMES_AT_ONCE):
            for audience in audiences:
                change = audience.members, self._backlogs.pop(audience).frame()
                for viewer, counted in audience.members.items():
                    if not counted:
                        due[viewer].append(change)
        async for viewers in in_slices(list(due), _VIEWERS_AT_ONCE):
            for viewer in viewers:
                still = [frame for members, frame in due[viewer] if members.get(viewer) is False]
                viewer.send_shared(*still)
        return len(due)
