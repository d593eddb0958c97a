"""Collecting garbage only when the heap has doubled.

Python's own schedule counts allocations, so each batch of moves sets it off, and it soon makes a
full pass over every connection, during which nobody is answered. Play leaves no cycles behind.
"""

import asyncio
import gc
import sys

_CHECK_SECONDS = 1.0
_SLACK_BLOCKS = 20_000


async def collect_forever() -> None:
    if not sys.getallocatedblocks():  # Under another allocator, the heap cannot be watched.
        return
    gc.collect()
    gc.freeze()  # Modules and schemas last as long as the process.
    gc.disable()
    lasting = sys.getallocatedblocks()

    def held() -> int:
        return max(0, sys.getallocatedblocks() - lasting)

    least = 0  # Since the last full pass.
    try:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            least = min(least, blocks := held())
            if blocks > 2 * least + _SLACK_BLOCKS:
                gc.collect()
                least = held()
    finally:
        gc.enable()
