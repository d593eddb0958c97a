"""Collecting garbage only when the heap has grown.

Python's own schedule counts allocations, so each batch of moves sets it off, and it soon makes a
full pass over every connection, during which nobody is answered. Play leaves no cycles behind.
Higher thresholds only make the passes rarer and longer, which doubles a busy node's p99.
"""

import asyncio
import gc
import sys

_CHECK_SECONDS = 1.0
_SLACK_BLOCKS = 20_000


async def collect_forever() -> None:
    """Pass over the new objects when the heap has grown a quarter, and over all at double."""
    if not sys.getallocatedblocks():  # Under another allocator, the heap cannot be watched.
        return
    gc.collect()
    gc.freeze()  # Modules and schemas last as long as the process.
    gc.disable()
    lasting = sys.getallocatedblocks()

    def held() -> int:
        return max(0, sys.getallocatedblocks() - lasting)

    after_full = after_young = 0  # The least that was held since each kind of pass.
    try:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            blocks = held()
            if blocks > 2 * after_full + _SLACK_BLOCKS:
                gc.collect()
                after_full = after_young = held()
            elif blocks > 1.25 * after_young + _SLACK_BLOCKS:
                gc.collect(1)
                after_young = held()
            else:
                after_full, after_young = min(after_full, blocks), min(after_young, blocks)
    finally:
        gc.enable()
