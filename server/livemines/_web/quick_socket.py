"""Two short cuts through a `websockets` connection, which still parses, pings and closes."""

from collections.abc import Callable

from websockets.asyncio.server import ServerConnection
from websockets.frames import TEXT, Frame
from websockets.protocol import OPEN, Event

_LONGEST_OFFER = 256  # A declined message is read twice.


class QuickSocket(ServerConnection):
    _take: Callable[[str], bool] | None = None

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

    def write_text(self, text: bytes) -> None:
        """What `broadcast` does for one socket, given that no extension is in use."""
        if self.protocol.state is OPEN:
            self.transport.write(Frame(TEXT, text).serialize(mask=False))
