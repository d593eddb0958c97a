"""Sharing the event loop between moves and bulk work, such as writing to crowds."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Sequence
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

_SHORT_TURN_SECONDS = 0.001  # After a longer turn of the loop, moves are waiting.
_LEAST_PER_SECOND = 100  # On a full core every turn is long, and spectators must not starve.

_waiting: deque[asyncio.Future[None]] = deque()


async def in_slices(items: Sequence[T], size: int) -> AsyncIterator[Sequence[T]]:
    """All the node's bulk work takes turns, a slice at a time, so a move waits for little of it."""
    loop = asyncio.get_running_loop()
    for first in range(0, len(items), size):
        if not _waiting:
            loop.call_soon(_admit, monotonic(), 0)
        _waiting.append(turn := loop.create_future())
        await turn
        yield items[first : first + size]


def _admit(since: float, owed: float) -> None:
    now = monotonic()
    owed += 1 if now - since < _SHORT_TURN_SECONDS else (now - since) * _LEAST_PER_SECOND
    for _ in range(min(len(_waiting), int(owed))):
        if not (turn := _waiting.popleft()).done():
            turn.set_result(None)
    if _waiting:
        asyncio.get_running_loop().call_soon(_admit, now, owed % 1)
