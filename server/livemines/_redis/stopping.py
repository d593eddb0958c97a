"""Stopping a task that outlives broken connections."""

import asyncio

_RETRY_SECONDS = 0.01


async def stop(task: asyncio.Task[None]) -> None:
    """Cancel until it ends. A TaskGroup drops a cancellation that meets an error in a child."""
    while not task.done():
        task.cancel()
        await asyncio.wait([task], timeout=_RETRY_SECONDS)
