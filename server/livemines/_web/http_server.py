"""Uvicorn on the node's own loop and listening socket, with limits on slow and large requests."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, cast

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from .peers import FORWARDING_HEADERS
from .sockets import Sockets

_KEEP_ALIVE_SECONDS = 75  # Longer than nginx's 60 and our Caddyfile's, so the proxy hangs up.
_EXCHANGE_SECONDS = 120  # From a request's headers until the next request begins.
_STOP_SECONDS = 2
_HEAD_BYTES = 256 * 1024  # Cookies ignore ports, so localhost gets those of every other program.
_HEAD_TOO_LARGE = (
    b"HTTP/1.1 431 Request Header Fields Too Large\r\n"
    b"content-type: text/plain\r\nconnection: close\r\n\r\n"
    b"The request's headers are too large. Clear this site's cookies.\n"
)
_HANDSHAKE_HEADERS = {b"host", b"origin", b"connection", b"upgrade"}
_HANDSHAKE_HEADERS |= {name.encode() for name in FORWARDING_HEADERS}

# Its warnings are about other people's mistakes, such as port scans.
_uvicorn_log = logging.getLogger("uvicorn.error")
_uvicorn_log.setLevel(logging.ERROR)
# A request that a stop cuts short has not failed, so it gets no traceback.
_uvicorn_log.addFilter(lambda it: not (it.exc_info and it.exc_info[0] is asyncio.CancelledError))


@asynccontextmanager
async def serving(
    app: ASGIApp, sockets: Sockets, listener: socket.socket, head_seconds: float
) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
        http=cast(Any, partial(_HttpProtocol, head_seconds)),
        ws=cast(Any, sockets.create),
        interface="asgi3",
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,  # `--trusted-proxies` decides whom to believe.
        server_header=False,
        workers=1,
        backlog=socket.SOMAXCONN,
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=_STOP_SECONDS,
    )
    # The steps of `Server.serve`, which would also take over the process's signals.
    config.load()
    server = uvicorn.Server(config)
    server.lifespan = config.lifespan_class(config)
    await server.startup([listener])
    ticking = asyncio.create_task(server.main_loop())  # Keeps the Date header current.
    try:
        yield
    finally:
        await asyncio.gather(server.shutdown(), sockets.close())
        ticking.cancel()


class _HttpProtocol(HttpToolsProtocol):
    """Uvicorn alone would wait for a request for ever, and take headers of any size."""

    def __init__(self, head_seconds: float, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._head_seconds = head_seconds
        self._head_bytes: int | None = None  # Counted while a request's headers are arriving.
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._abort_in(self._head_seconds)

    def connection_lost(self, exc: Exception | None) -> None:
        self._abort_in(None)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_bytes is not None and not self.transport.is_closing():
            self._head_bytes += len(data)
            if self._head_bytes > _HEAD_BYTES:
                self.transport.write(_HEAD_TOO_LARGE)
                self.transport.close()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._head_bytes = 0
        self._abort_in(self._head_seconds)

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        self._abort_in(_EXCHANGE_SECONDS)
        super().on_headers_complete()

    def on_response_complete(self) -> None:
        if self.cycle.response_complete:
            self.cycle.body = bytearray()  # Uvicorn keeps what it had read of a refused upload.
        super().on_response_complete()

    def handle_websocket_upgrade(self) -> None:
        self._abort_in(None)
        # websockets refuses a header over 8 KiB, and keeps the rest for the connection's life.
        self.headers[:] = [
            (name, value)
            for name, value in self.headers
            if name in _HANDSHAKE_HEADERS or name.startswith(b"sec-websocket-")
        ]
        super().handle_websocket_upgrade()
        del self.parser  # It refers back to this object, which can now be freed at once.

    def _abort_in(self, seconds: float | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self.loop.call_later(seconds, self.transport.abort) if seconds else None
