"""A TCP proxy on loopback that makes a network as bad as a test needs."""

import asyncio
from contextlib import suppress

from .processes import free_port, reached_through


class Proxy:
    """Set `delay` (seconds, each way), `refusing` or `dropping_replies` at any time.

    Plain HTTP is never dropped, since a screen may still be loading its files.
    """

    def __init__(self, target_port, delay=0.0):
        self.target_port = target_port
        self.port = free_port()
        reached_through[self.port] = target_port
        self.url = f"http://127.0.0.1:{self.port}"
        self.delay = delay
        self.refusing = False
        self.dropping_replies = False
        self.dropped = asyncio.Event()
        self._links = {}

    async def start(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", self.port)
        return self

    def cut(self):
        """Break every open connection."""
        for writers in list(self._links.values()):
            for writer in writers:
                writer.transport.abort()

    async def stop(self):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._links, return_exceptions=True)

    async def _serve(self, client_reader, client_writer):
        writers = self._links[asyncio.current_task()] = [client_writer]
        try:
            with suppress(OSError):
                if not self.refusing:
                    reader, writer = await asyncio.open_connection("127.0.0.1", self.target_port)
                    writers.append(writer)
                    await asyncio.gather(
                        self._pipe(client_reader, writer, replies=False),
                        self._pipe(reader, client_writer, replies=True),
                    )
        finally:
            for writer in self._links.pop(asyncio.current_task()):
                writer.close()

    async def _pipe(self, reader, writer, replies):
        now, queue = asyncio.get_running_loop().time, asyncio.Queue()

        async def forward():
            while (item := await queue.get())[1] and not writer.is_closing():
                await asyncio.sleep(item[0] - now())
                if not writer.is_closing():
                    writer.write(item[1])
            writer.close()

        forwarding = asyncio.create_task(forward())
        with suppress(OSError):
            is_http = None
            while data := await reader.read(65_536):
                if is_http is None:
                    is_http = data.startswith(b"HTTP/") and not data.startswith(b"HTTP/1.1 101")
                if replies and self.dropping_replies and not is_http:
                    self.dropped.set()
                else:
                    queue.put_nowait((now() + self.delay, data))
        queue.put_nowait((0, b""))
        await forwarding
