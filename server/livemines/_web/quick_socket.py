"""Short cuts through a `websockets` connection, which still does all that is unusual."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from random import uniform

from websockets.asyncio.server import ServerConnection
from websockets.frames import TEXT, Frame
from websockets.protocol import OPEN, Event

_LONGEST_OFFER = 4096  # Enough for a batch of the pointer. A declined message is read twice.
_MOST_UNSENT = 16_384


def text_frame(text: bytes) -> bytes:
    return Frame(TEXT, text).serialize(mask=False)


shared_text_frame = lru_cache(32)(text_frame)
"""For a crowd, which gets the same few texts."""


class QuickSocket(ServerConnection):
    most_unread: int
    cut_off = False  # For leaving more than `most_unread` bytes unread.
    _take: Callable[[str], bool] | None = None
    _backlog: bytes | bytearray = b""  # What is sent while the transport is full.

    async def receive_unless(self, take: Callable[[str], bool]) -> str | bytes:
        """The next message that `take` does not deal with.

        While this waits, short texts are offered to `take` as they arrive, which spares each the
        waking of a task. Once one frame has been queued so are all behind it, to keep the order.
        """
        self._take = take
        try:
            return await self.recv()
        finally:
            self._take = None

    def process_event(self, event: Event) -> None:
        if self._take and type(event) is Frame and event.opcode is TEXT and event.fin:
            text = bytes(event.data)
            if len(text) <= _LONGEST_OFFER and text.isascii() and self._take(text.decode()):
                return
        self._take = None
        super().process_event(event)

    async def keepalive(self) -> None:
        # Or all who came back after a restart would be pinged together, for ever.
        await asyncio.sleep(uniform(0, self.ping_interval or 0))
        await super().keepalive()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(high=_MOST_UNSENT // 8)
        # Or the kernel would keep megabytes for a client that has stopped reading.
        with suppress(AttributeError, OSError):
            options = socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _MOST_UNSENT
            transport.get_extra_info("socket").setsockopt(*options)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # Both refer back to the protocol, which would wait for the collector's rare pass.
        self.protocol.parser.close()
        self.protocol.parser_exc = None

    def write(self, frames: bytes) -> None:
        """What `broadcast` does for one socket, given that no extension is in use."""
        transport = self.transport
        if self.protocol.state is not OPEN or transport.is_closing():
            return
        if not self.paused:
            transport.write(frames)
        elif len(self._backlog) > self.most_unread:  # One answer under way may be of any size.
            transport.abort()  # A closing handshake would only queue behind what is unread.
            self._backlog, self.cut_off = b"", True
        else:
            # In one piece, as the transport spends a kilobyte on each write that it keeps.
            self._backlog = self._backlog or bytearray()
            self._backlog += frames

    def resume_writing(self) -> None:
        super().resume_writing()
        self._write_backlog()

    def send_data(self) -> None:
        if self.protocol.state is not OPEN:  # A close frame comes last.
            self._write_backlog()
        super().send_data()

    def _write_backlog(self) -> None:
        backlog, self._backlog = self._backlog, b""
        if backlog and not self.transport.is_closing():
            self.transport.write(backlog)
