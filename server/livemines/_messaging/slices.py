"""Sharing the event loop between moves and bulk work, such as writing to crowds."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import TypeVar

T = TypeVar("T")

_turn = asyncio.Lock()


async def in_slices(items: Sequence[T], size: int) -> AsyncIterator[Sequence[T]]:
    """All the node's bulk work takes turns, a slice at a time, so a move waits for one at most."""
    for first in range(0, len(items), size):
        async with _turn:
            await asyncio.sleep(0)
        yield items[first : first + size]
