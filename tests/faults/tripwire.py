"""A proxy between a node and its store that strikes at the Nth step of what the node does."""

import asyncio
from contextlib import suppress

import hiredis
import msgpack

from tests.support.proxy import Proxy

_ROUTINE = {b"time", b"raise_epoch", b"writable", b"survey_jobs"}


async def redis_steps(reader):
    """Each command, with the operations in it that are more than a heartbeat."""
    parser = hiredis.Reader()
    while data := await reader.read(65_536):
        parser.feed(data)
        while command := parser.gets():
            names = set()
            if command[0] == b"EVALSHA":
                (calls := msgpack.Unpacker(raw=True)).feed(command[-2])
                names = {call[0] for call in calls} - _ROUTINE
            yield hiredis.pack_command(tuple(command)), b"+".join(sorted(names)).decode()


async def postgres_steps(reader):
    """Each statement and each commit. The driver waits for an answer before it sends more."""
    while data := await reader.read(65_536):
        yield data, "commit" if b"COMMIT" in data else "statement" if data[:1] == b"B" else ""


class Tripwire(Proxy):
    """`struck` names the step at which it struck, once it has."""

    def __init__(self, target_port, steps):
        super().__init__(target_port)
        self.struck = None
        self._steps = steps
        self._left = 0
        self._striking = asyncio.Lock()

    def arm(self, step, strike=None, *, after=False):
        """Cut every connection before that step, or after it but before its answer."""
        self._left, self._strike, self._after, self.struck = step, strike, after, None

    async def disarm(self):
        async with self._striking:
            self._left = 0

    async def _pipe(self, reader, writer, replies):
        if replies:
            return await super()._pipe(reader, writer, replies)
        with suppress(OSError):
            async for data, step in self._steps(reader):
                self._left -= bool(step)
                if step and self._left == 0:
                    async with self._striking:
                        await self._trip(writer, data)
                        self.struck = step
                    break
                if not writer.is_closing():
                    writer.write(data)
        return writer.close()

    async def _trip(self, writer, data):
        if self._strike:
            await self._strike()
        if self._after:
            self.dropping_replies = True
            self.dropped.clear()
            writer.write(data)
            await self.dropped.wait()
        self.cut()
        self.dropping_replies = False
