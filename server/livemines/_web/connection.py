"""One websocket: frames in, requests to the subjects, and frames out."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from _livemines_core.protocol.base import Error, Request
from _livemines_core.protocol.connection import Hello, Welcome
from _livemines_core.protocol.games import Move
from _livemines_core.protocol.parse import parse
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._games.live_games import HeldGame
from .._messaging.visitor import Dismissal, Visitor
from .._settings import Settings
from .limits import Bucket, Limits
from .metrics import Metrics
from .quick_socket import QuickSocket
from .wiring import Wiring

log = logging.getLogger(__name__)

_MOST_SLOW_REQUESTS = 64


@dataclass(frozen=True)
class Node:
    """What all connections share."""

    settings: Settings
    wiring: Wiring
    limits: Limits
    metrics: Metrics


class Connection(Visitor):
    def __init__(self, node: Node, socket: QuickSocket) -> None:
        forwarded = socket.request.headers.get_all("X-Forwarded-For") if socket.request else []
        peer = socket.remote_address[0] if socket.remote_address else "0.0.0.0"
        super().__init__(node.limits.address_of(peer, forwarded))
        self._node = node
        self._socket = socket
        self._most_unread = node.settings.send_buffer_bytes
        self._requests = node.limits.for_requests()
        self._moves: Bucket | None = None
        self._crowded: HeldGame | None = None  # Has to drain before any more is read.
        self._tasks: set[asyncio.Task[None]] = set()
        self._one_slow_request = asyncio.Lock()
        self._dismissed = False

    def send(self, frame: bytes) -> None:
        transport = self._socket.transport
        if transport.is_closing():
            return
        if transport.get_write_buffer_size() > self._most_unread:
            # A closing handshake would only queue behind what it is not reading.
            self._node.metrics.refusals.labels("slow_reader").inc()
            transport.abort()
        else:
            self._socket.write_text(frame)

    def send_error(self, error: Error) -> None:
        self._node.metrics.refusals.labels(error.code).inc()
        super().send_error(error)

    def dismiss(self, why: Dismissal, reason: str) -> None:
        self._dismissed = True
        self._spawn(self._socket.close(why, reason))

    async def serve(self) -> None:
        limits = self._node.limits
        try:
            limits.connect(self.address)
        except Refusal as refusal:
            self.refuse(refusal)
            await self._socket.close(CloseCode.TRY_AGAIN_LATER, refusal.message)
            return
        try:
            with self._node.metrics.connections.track_inprogress(), suppress(ConnectionClosed):
                if await self._greet():
                    try:
                        await self._read_requests()
                    finally:
                        await self._node.wiring.session.leave(self)
        finally:
            limits.disconnect(self.address)
            for task in self._tasks:
                task.cancel()

    async def _greet(self) -> bool:
        seconds = self._node.settings.hello_seconds
        deadline = asyncio.get_running_loop().time() + seconds
        while True:
            try:
                async with asyncio.timeout_at(deadline):
                    request = parse(await self._socket.recv())
            except TimeoutError:
                late = f"No `hello` was accepted within {seconds:g} seconds."
                await self._socket.close(CloseCode.POLICY_VIOLATION, late)
                return False
            if isinstance(request, Error):
                self.send_error(request)
                await asyncio.sleep(0)
                continue
            try:
                if self._requests:
                    self._requests.take()
                if not isinstance(request, Hello):
                    raise Refusal(
                        "bad_message",
                        Text("connection.hello_first", "The first message must be `hello`."),
                    )
                self.tell(await self._welcome(request), request.ref)
                return True
            except Refusal as refusal:
                self.refuse(refusal, request)

    async def _welcome(self, hello: Hello) -> Welcome:
        limits, identity = self._node.limits, self._node.wiring.identity
        if hello.token is not None:
            return await identity.hello(self, hello)
        limits.new_guest(self.address)
        try:
            return await identity.hello(self, hello)
        except Refusal:
            limits.no_new_guest(self.address)
            raise

    async def _read_requests(self) -> None:
        bot = self.player.bot
        self._moves = self._node.limits.for_moves(bot=bot)
        while True:
            request = parse(await self._socket.receive_unless(self._take_if_move))
            if self._crowded:
                await self._crowded.drained()
                self._crowded = None
            if self._dismissed:
                continue
            try:
                if type(request) is Move:
                    self._take_move(request)
                else:
                    await self._take(request)
                    await asyncio.sleep(0)  # Buffered frames alone would never let others in.
                    if self.player.bot != bot:
                        bot = self.player.bot
                        self._moves = self._node.limits.for_moves(bot=bot)
            except Refusal as refusal:
                self.refuse(refusal, request)
                await asyncio.sleep(0)

    def _take_if_move(self, text: str) -> bool:
        """The usual case, without leaving the socket's callback. The rest is queued."""
        if self._crowded or self._dismissed or type(request := parse(text)) is not Move:
            return False
        try:
            self._take_move(request)
        except Refusal:
            return False
        return True

    def _take_move(self, move: Move) -> None:
        if self._moves:
            self._moves.take()
        self._crowded = self._node.wiring.moves.move(self, move)

    async def _take(self, request: Request | Error) -> None:
        if self._requests:
            self._requests.take()
        if isinstance(request, Error):
            self.send_error(request)
        elif isinstance(request, Hello):
            raise Refusal(
                "bad_message",
                Text("connection.hello_twice", "This connection has said `hello` already."),
            )
        else:
            await self._dispatch(request)

    async def _dispatch(self, request: Request) -> None:
        handler = self._node.wiring.handlers[type(request)]
        if handler.limit:
            self._node.limits.take(handler.limit, self.player.id)
        if not handler.slow:
            await self._answer(request)
        elif len(self._tasks) < _MOST_SLOW_REQUESTS:
            self._spawn(self._answer_in_turn(request))
        else:
            raise Refusal(
                "rate_limited",
                Text("connection.too_many_waiting", "Too many requests are waiting for an answer."),
                1000,
            )

    async def _answer_in_turn(self, request: Request) -> None:
        async with self._one_slow_request:
            # Large answers wait for a slow network, rather than pile up until it is cut off.
            with suppress(ConnectionError):
                await self._socket.drain()
            await self._answer(request)

    async def _answer(self, request: Request) -> None:
        try:
            if reply := await self._node.wiring.handlers[type(request)].answer(self, request):
                self.tell(reply, request.ref)
        except Refusal as refusal:
            self.refuse(refusal, request)
        except Exception:
            log.exception("Could not answer %s", type(request).__name__)
            self.refuse(
                Refusal("unavailable", Text("server.failed", "The server failed at that request.")),
                request,
            )

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
