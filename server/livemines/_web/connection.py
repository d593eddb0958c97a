"""One websocket: frames in, requests to the subjects, and frames out."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NoReturn

from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from _livemines_core.protocol.base import Error, Request
from _livemines_core.protocol.connection import Hello, Ping, Pong, Welcome
from _livemines_core.protocol.games import Move
from _livemines_core.protocol.parse import parse
from _livemines_core.protocol.players import DeletePlayer, Export, SignIn
from _livemines_core.protocol.pointers import MovePointer
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._games.live_games import HeldGame
from .._messaging.visitor import Dismissal, Visitor
from .._settings import Settings
from .limits import Bucket, Limits
from .metrics import Metrics
from .quick_socket import QuickSocket, shared_text_frame, text_frame
from .request_queue import RequestQueue
from .wiring import Wiring

log = logging.getLogger(__name__)

_PONG = Pong().encode()


@dataclass(frozen=True)
class Node:
    """What all connections share."""

    settings: Settings
    wiring: Wiring
    limits: Limits
    metrics: Metrics


class Connection(Visitor):
    def __init__(self, node: Node, socket: QuickSocket) -> None:
        headers = socket.request.headers.raw_items() if socket.request else []
        peer = socket.remote_address[0] if socket.remote_address else "0.0.0.0"
        client = node.limits.peers.client(peer, headers)
        super().__init__(client.address)
        self.closable_address = None if client.is_proxy else client.address
        self._node = node
        self._socket = socket
        socket.most_unread = node.settings.send_buffer_bytes
        self._requests = node.limits.for_requests()
        self._moves: Bucket | None = None
        self._pointer_batches = node.limits.for_pointer()
        self._crowded: HeldGame | None = None  # Has to drain before any more is read.
        self._queue = RequestQueue()
        self._closing: asyncio.Task[None] | None = None

    @property
    def congested(self) -> bool:
        return self._socket.paused

    def send(self, frame: bytes) -> None:
        self._socket.write(text_frame(frame))

    def send_shared(self, *frames: bytes) -> None:
        self._socket.write(b"".join(map(shared_text_frame, frames)))

    def send_error(self, error: Error) -> None:
        self._node.metrics.refusals.labels(error.code).inc()
        super().send_error(error)

    def dismiss(self, why: Dismissal, reason: str) -> None:
        self._closing = self._closing or asyncio.create_task(self._socket.close(why, reason))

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
                        await self._queue.close()
                        await self._node.wiring.people.session.leave(self)
        finally:
            limits.disconnect(self.address)
            if self._socket.cut_off:
                self._node.metrics.refusals.labels("slow_reader").inc()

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
                if isinstance(request, SignIn):
                    self.tell(
                        await self._node.wiring.people.identity.sign_in(self, request), request.ref
                    )
                    return True
                if not isinstance(request, Hello):
                    raise Refusal(
                        "bad_message",
                        Text("connection.hello_first", "The first message must be `hello`."),
                    )
                self.tell(await self._welcome(request), request.ref)
                if request.own_data and request.token:
                    await self._serve_own_data()
                return True
            except Refusal as refusal:
                self.refuse(refusal, request)

    async def _serve_own_data(self) -> NoReturn:
        """All that a banned player may still do. It ends when the connection does."""
        while True:
            request = parse(await self._socket.recv())
            try:
                if self._requests:
                    self._requests.take()
                if not isinstance(request, Export | DeletePlayer | Ping):
                    text = Text(
                        "connection.own_data_only", "This connection is only for your data."
                    )
                    raise Refusal("forbidden", text)
                await self._answer_when_drained(request)
            except Refusal as refusal:
                self.refuse(refusal, request)

    async def _welcome(self, hello: Hello) -> Welcome:
        limits, identity = self._node.limits, self._node.wiring.people.identity
        self.looks_ahead = hello.look_ahead and self._node.settings.look_ahead == "on"
        if hello.token is not None:
            return await identity.hello(self, hello)
        limits.new_guest(self.address)
        try:
            return await identity.hello(self, hello)
        except Refusal:
            limits.no_new_guest(self.address)
            raise

    async def _read_requests(self) -> None:
        self._limit_moves()
        while True:
            request = parse(await self._socket.receive_unless(self._take_at_once))
            if self._crowded:
                await self._crowded.drained()
                self._crowded = None
            if self._closing:
                continue
            try:
                if isinstance(request, Error):
                    self._take_error(request)
                else:
                    self._take(request)
                await self._queue.make_room()
                if type(request) is Move:  # Those that came together are stored together.
                    continue
            except Refusal as refusal:
                self.refuse(refusal, request)
            await asyncio.sleep(0)  # Buffered frames alone would never let others in.

    def _take_at_once(self, text: str) -> bool:
        """The usual case, without leaving the socket's callback. The rest is queued."""
        if self._crowded or self._closing or self._queue.full:
            return False
        try:
            return not isinstance(request := parse(text), Error) and self._take(request)
        except Refusal:
            return False

    def _take(self, request: Request) -> bool:
        """Gives False for a batch of the pointer that was dropped."""
        if type(request) is Move:
            self._take_move(request)
        elif type(request) is MovePointer:
            return self._take_pointer(request)
        else:
            self._take_other(request)
        return True

    def _take_move(self, move: Move) -> None:
        if self._moves:
            self._moves.take()
        arrived_at = self._node.wiring.stores.clock.now()
        if self._queue.holds_up(move.game):
            self._queue.add_quick(move, partial(self._submit_in_turn, move, arrived_at))
        else:
            self._crowded = self._node.wiring.games.moves.move(self, move, arrived_at)

    def _take_pointer(self, batch: MovePointer) -> bool:
        """It has a rate of its own, beyond which it is dropped without a word."""
        try:
            if self._pointer_batches:
                self._pointer_batches.take()
        except Refusal:
            return False
        self._node.wiring.replays.pointers.take(self, batch)
        return True

    async def _submit_in_turn(self, move: Move, arrived_at: int) -> None:
        if not self._closing and (
            crowded := self._node.wiring.games.moves.move(self, move, arrived_at)
        ):
            await crowded.drained()

    def _take_error(self, error: Error) -> None:
        if self._requests:
            self._requests.take()
        self.send_error(error)

    def _take_other(self, request: Request) -> None:
        if self._requests:
            self._requests.take()
        if isinstance(request, Hello):
            raise Refusal(
                "bad_message",
                Text("connection.hello_twice", "This connection has said `hello` already."),
            )
        if type(request) is Ping and self._queue.empty:  # Every page pings, so it takes no task.
            self.tell_encoded(_PONG, request.ref)
        elif self._node.wiring.handlers[type(request)].slow:
            self._queue.add_slow(partial(self._answer_when_drained, request))
        else:
            self._queue.add_quick(request, partial(self._answer, request))

    async def _answer_when_drained(self, request: Request) -> None:
        # Large answers wait for a slow network, rather than pile up until it is cut off.
        with suppress(ConnectionError):
            await self._socket.drain()
        await self._answer(request)

    async def _answer(self, request: Request) -> None:
        handler, bot = self._node.wiring.handlers[type(request)], self.player.bot
        try:
            if self._closing:
                return
            if handler.limit:
                self._node.limits.take(handler.limit, self.player.id)
            if reply := await handler.answer(self, request):
                self.tell(reply, request.ref)
            if self.player.bot != bot:
                self._limit_moves()
        except Refusal as refusal:
            # The traceback is a cycle, which would keep this connection after it has closed.
            self.refuse(refusal.with_traceback(None), request)
        except Exception:
            log.exception("Could not answer %s", type(request).__name__)
            self.refuse(
                Refusal("unavailable", Text("server.failed", "The server failed at that request.")),
                request,
            )

    def _limit_moves(self) -> None:
        self._moves = self._node.limits.for_moves(bot=self.player.bot)
