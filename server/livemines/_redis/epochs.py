"""A number that rises in Redis before each write to the database, and is stored with that write.

So a Redis whose epoch is below the database's has lost something. Each Cluster slot has a copy.
"""

import asyncio
from typing import NamedTuple

from .caller import Caller
from .keys import central, tagged

CONFIRMED = central("confirmed-epoch")


class Epoch(NamedTuple):
    number: int
    confirmed: int  # The highest that a database is known to have stored. Below it, that is older.


def epoch_key(tag: str) -> str:
    return tagged(tag, "epoch")


class Epochs:
    def __init__(self, caller: Caller) -> None:
        self.gate = caller.gate
        self._caller = caller

    async def advance(self) -> Epoch:
        first, *others = map(epoch_key, self._caller.links())
        step = ("INCR", first), ("GET", CONFIRMED)
        number, confirmed = await self._caller.run(*step, even_when_full=True)
        await asyncio.gather(*(self._raise(key, number) for key in others))
        self.gate.epoch = max(self.gate.epoch, number)
        return Epoch(number, int(confirmed))

    def confirm(self, number: int) -> None:
        """Nothing waits for this, since the next write makes up for one that is lost."""
        self._caller.send([CONFIRMED], ("raise_epoch", 1, str(number)), lambda reply: None)

    async def _raise(self, key: str, number: int) -> None:
        await self._caller.call("raise_epoch", [key], str(number))
