"""Writing to crowds without keeping a player waiting."""

import asyncio
from collections.abc import Collection

from .visitor import Visitor

_SLICE = 16


async def send_in_slices(
    visitors: Collection[Visitor],
    frame: bytes,
    but: Visitor | None = None,
    among: list[Visitor] | None = None,
) -> None:
    """Send to all who are still there, letting other work in after every few."""
    for sent, visitor in enumerate(tuple(visitors) if among is None else among, 1):
        if visitor in visitors and visitor is not but:
            visitor.send(frame)
        if sent % _SLICE == 0:
            await asyncio.sleep(0)
