"""Collecting garbage only when the objects that can form cycles have become four times as many.

Python's own schedule lets each batch of moves set it off, and it soon makes a full pass over every
connection, during which nobody is answered. Play leaves no cycles behind.
"""

import asyncio
import gc

_CHECK_SECONDS = 1.0
_SLACK_OBJECTS = 20_000


async def collect_forever() -> None:
    gc.collect()
    gc.freeze()  # Modules and schemas last as long as the process.
    gc.disable()
    survivors = 0
    try:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            # The count is of the objects made since the last pass, less those that were freed.
            if gc.get_count()[0] > 3 * survivors + _SLACK_OBJECTS:
                gc.collect()
                survivors = len(gc.get_objects())
    finally:
        gc.enable()
