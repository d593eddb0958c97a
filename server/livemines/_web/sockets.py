"""`/ws`, on the websockets library. Uvicorn hands the transport over, so no move passes ASGI."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import cast

from websockets.asyncio.server import Server
from websockets.frames import CloseCode
from websockets.http11 import Request, Response
from websockets.protocol import OPEN
from websockets.server import ServerProtocol

from _livemines_core.origins import is_same_origin

from .._settings import Settings
from .quick_socket import QuickSocket
from .security import SECURITY_HEADERS

_CLOSE_SECONDS = 2

# websockets logs every connection, and at debug level every token.
log = logging.getLogger("livemines.sockets")
log.setLevel(logging.ERROR)


class Sockets:
    """Stands in for websockets' `Server`, which would want the listening socket for itself.

    A connection uses three members of its server: `handler`, `handler_tasks` and `is_serving`.
    """

    def __init__(self, settings: Settings, serve: Callable[[QuickSocket], Awaitable[None]]) -> None:
        self.handler_tasks: set[asyncio.Task[None]] = set()
        self._serve = serve
        self._frame_bytes = settings.frame_bytes
        self._allowed_origins = {origin.lower().rstrip("/") for origin in settings.allowed_origins}
        self._open: set[QuickSocket] = set()
        self._serving = True

    def create(self, **_: object) -> QuickSocket:
        """The protocol for an upgraded transport. Compression would triple its memory."""
        protocol = ServerProtocol(max_size=self._frame_bytes, logger=log)
        return QuickSocket(protocol, cast(Server, self), close_timeout=_CLOSE_SECONDS)

    def is_serving(self) -> bool:
        return self._serving

    async def handler(self, socket: QuickSocket) -> None:
        try:
            await socket.handshake(lambda _, request: self._refusal(socket, request), None, None)
            if socket.state is OPEN:
                self._open.add(socket)
                socket.start_keepalive()
                async with socket:
                    await self._serve(socket)
        except Exception:
            if socket in self._open:  # A handshake that breaks off is no fault of ours.
                log.exception("A connection failed")
        finally:
            socket.transport.abort()
            self._open.discard(socket)
            self.handler_tasks.discard(cast(asyncio.Task[None], asyncio.current_task()))

    async def close(self) -> None:
        """Each connection pauses its games as it closes, and its client tries another node."""
        self._serving = False
        await asyncio.gather(
            *(it.close(CloseCode.SERVICE_RESTART, "This node is stopping.") for it in self._open)
        )
        if self.handler_tasks:
            await asyncio.wait(self.handler_tasks)

    def _refusal(self, socket: QuickSocket, request: Request) -> Response | None:
        if request.path.partition("?")[0] != "/ws":
            response = socket.respond(HTTPStatus.NOT_FOUND, "The websocket is at /ws.\n")
        elif not self._origin_allowed(request):
            response = socket.respond(
                HTTPStatus.FORBIDDEN, "Pages from that origin may not connect.\n"
            )
        else:
            return None
        response.headers.update(SECURITY_HEADERS)
        return response

    def _origin_allowed(self, request: Request) -> bool:
        """A program sends no origin. A page's must be this server, or one that is allowed."""
        hosts = request.headers.get_all("Host")
        return all(
            origin.lower() in self._allowed_origins or any(is_same_origin(origin, h) for h in hosts)
            for origin in request.headers.get_all("Origin")
        )
