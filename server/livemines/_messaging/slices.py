"""Sharing the event loop between moves and bulk work, such as writing to crowds."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Sequence
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

_SHORT_TURN_SECONDS = 0.001  # After a longer turn of the loop, moves are waiting.
_LEAST_PER_SECOND = 300  # On a full core every turn is long, and spectators must not starve.
_MOST_AT_ONCE = 16
_LONG_QUEUE = 16

_waiting: deque[asyncio.Future[int]] = deque()


def is_crowded() -> bool:
    """Whether work that can be dropped should be, so that the rest gets its turns."""
    return len(_waiting) > _LONG_QUEUE


async def in_slices(items: Sequence[T], size: int) -> AsyncIterator[Sequence[T]]:
    """All the node's bulk work takes turns, a slice at a time, so a move waits for little of it."""
    loop, granted = asyncio.get_running_loop(), 0
    for first in range(0, len(items), size):
        if not granted:
            if not _waiting:
                loop.call_soon(_admit, monotonic(), 0)
            _waiting.append(turn := loop.create_future())
            granted = await turn
        granted -= 1
        yield items[first : first + size]


def _admit(since: float, owed: float) -> None:
    """After a very long turn, each gets several slices, or long work would never end."""
    now = monotonic()
    owed += 1 if now - since < _SHORT_TURN_SECONDS else (now - since) * _LEAST_PER_SECOND
    admitted = min(len(_waiting), int(owed))
    for _ in range(admitted):
        if not (turn := _waiting.popleft()).done():
            turn.set_result(min(int(owed) // admitted, _MOST_AT_ONCE))
    if _waiting:
        asyncio.get_running_loop().call_soon(_admit, now, owed % 1)
