"""Short cuts through a `websockets` connection, which still parses, pings and closes."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

from websockets.asyncio.server import ServerConnection
from websockets.frames import TEXT, Frame
from websockets.protocol import OPEN, Event

_LONGEST_OFFER = 256  # A declined message is read twice.
_MOST_UNSENT = 16_384


class QuickSocket(ServerConnection):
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
            data = bytes(event.data)
            if len(data) <= _LONGEST_OFFER and data.isascii() and self._take(data.decode()):
                return
        self._take = None
        super().process_event(event)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.transport.set_write_buffer_limits(high=_MOST_UNSENT // 8)
        # Or the kernel would keep megabytes for a client that has stopped reading.
        with suppress(AttributeError, OSError):
            options = socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _MOST_UNSENT
            transport.get_extra_info("socket").setsockopt(*options)

    def write_text(self, text: bytes, most_unread: int) -> bool:
        """What `broadcast` does for one socket, given that no extension is in use.

        Gives False if this cuts off a client that has left too much unread.
        """
        transport = self.transport
        if self.protocol.state is not OPEN or transport.is_closing():
            return True
        frame = Frame(TEXT, text).serialize(mask=False)
        if not self.paused:
            transport.write(frame)
        elif len(self._backlog) + transport.get_write_buffer_size() > most_unread:
            transport.abort()  # A closing handshake would only queue behind what is unread.
            self._backlog = b""
            return False
        else:
            # In one piece, as the transport spends a kilobyte on each write that it keeps.
            self._backlog = self._backlog or bytearray()
            self._backlog += frame
        return True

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
