"""Writing to crowds without keeping a player waiting."""

from collections.abc import Collection

from .slices import in_slices
from .visitor import Visitor

_SLICE = 16


async def send_in_slices(
    visitors: Collection[Visitor],
    frame: bytes,
    but: Visitor | None = None,
    among: list[Visitor] | None = None,
) -> None:
    """Send to all who are still there, letting other work in after every few."""
    async for some in in_slices(list(visitors) if among is None else among, _SLICE):
        for visitor in some:
            if visitor in visitors and visitor is not but:
                visitor.send_shared(frame)
