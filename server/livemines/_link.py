"""The connection behind `livemines.client`. It outlives any one socket."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from itertools import count
from random import uniform
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidURI, WebSocketException

Message = dict[str, Any]

_TEMPORARY_ERRORS = ("rate_limited", "unavailable")
_MAY_GO_UNANSWERED = ("pause", "resume", "pointer", "unwatch", "unfollow")
_FIRST_WAIT, _LONGEST_WAIT = 0.1, 3.0
_PING_SECONDS = 5
_LARGEST_MESSAGE = 1 << 24


def socket_url(address: str) -> str:
    """The websocket of a server, from any address of it that a person might paste."""
    parts = urlsplit(address if "://" in address else f"//{address}", "http")
    scheme = {"http": "ws", "https": "wss"}.get(parts.scheme, parts.scheme)
    if scheme not in ("ws", "wss") or not parts.hostname or parts.port == 0:
        raise ValueError(f"{address!r} is not a server's address, such as http://127.0.0.1:8000.")
    path = parts.path if parts.scheme == scheme and parts.path.strip("/") else "/ws"
    return f"{scheme}://{parts.netloc}{path}"


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


class Link:
    def __init__(self, url: str, hello: Message, patience: float) -> None:
        self.welcome: Message = {}
        self.standing: dict[str, Message] = {}  # Requests to repeat on every new socket.
        self.receive: Callable[[Message], None] = lambda message: None
        self._url = socket_url(url)
        self._hello = hello
        self._patience = patience
        self._socket: ClientConnection | None = None
        self._refs = count()
        self._answers: dict[int, Message | None] = {}
        self._moves: dict[int, tuple[object, object]] = {}  # By ref, the game and `n` of each.
        self._changed = asyncio.Event()
        self._repeats: dict[str, asyncio.Task[None]] = {}
        self._connecting = asyncio.create_task(self._keep_connected())
        self._connecting.add_done_callback(lambda _: self._announce())

    async def open(self) -> Message:
        """Gives the `welcome`, or the `error` that came instead."""
        await self.until(lambda: bool(self.welcome))
        return self.welcome

    async def close(self) -> None:
        tasks = [self._connecting, *self._repeats.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            if self._connecting.done():
                cause = None if self._connecting.cancelled() else self._connecting.exception()
                raise cause or ConnectionError("The client is closed.")
            await self._changed.wait()

    async def ask(self, request: Message, met: Callable[[], bool] | None = None) -> Message:
        """Send until there is a lasting answer, or an empty one once `met()` holds.

        A request that the server may leave unanswered gives an empty one when it has been handled.
        """
        backoff = _Backoff(self._patience)
        while True:
            answer = await self._try(request, met)
            if answer is not None and not _is_temporary(request, answer):
                return answer
            if not await backoff.wait(answer):
                if answer is None:
                    raise ConnectionError(f"{self._url} keeps closing before it answers.")
                return answer

    def repeat(self, key: str) -> None:
        """Send a standing request again, in the background."""

        async def send(request: Message) -> None:
            with suppress(ConnectionError):
                await self.ask(request)

        if key in self.standing and key not in self._repeats:
            self._repeats[key] = asyncio.create_task(send(self.standing[key]))
            self._repeats[key].add_done_callback(lambda _: self._repeats.pop(key))

    async def _try(self, request: Message, met: Callable[[], bool] | None) -> Message | None:
        """None if the socket closed first."""
        while (socket := self._socket) is None:
            await self.until(lambda: self._socket is not None)
        ref = next(self._refs)
        self._answers[ref] = None
        # The server answers a ping only after these. It does not wait for a move.
        pings = met is None and request["type"] in _MAY_GO_UNANSWERED
        if met is None and request["type"] == "move":
            self._moves[ref] = request.get("game"), request.get("n")
        met = met or (lambda: False)
        try:
            with suppress(ConnectionClosed):
                await socket.send(json.dumps(request | {"ref": ref}))
                if pings:
                    await socket.send(json.dumps({"type": "ping", "ref": ref}))
            await self.until(lambda: bool(self._answers[ref]) or met() or self._socket != socket)
            answer = self._answers[ref]
            if answer and (answer.get("ref") != ref or (pings and answer["type"] == "pong")):
                return {}
            return self._answers[ref] or ({} if met() else None)
        finally:
            del self._answers[ref]
            self._moves.pop(ref, None)

    async def _keep_connected(self) -> None:
        backoff = _Backoff(self._patience)
        while True:
            greeting = None
            try:
                async with connect(
                    self._url,
                    proxy=None if _is_loopback(self._url) else True,  # True is the system's.
                    compression=None,
                    ping_interval=_PING_SECONDS,
                    ping_timeout=2 * _PING_SECONDS,
                    close_timeout=1,
                    max_size=_LARGEST_MESSAGE,
                ) as socket:
                    await socket.send(json.dumps(self._hello))
                    greeting = json.loads(await asyncio.wait_for(socket.recv(), 2 * _PING_SECONDS))
                    cause = greeting.get("message", "it closed the connection")
                    if greeting["type"] == "welcome":
                        try:
                            await self._listen(socket, greeting)
                        finally:
                            backoff = _Backoff(self._patience)
            except InvalidURI as error:
                raise ConnectionError(str(error)) from None
            except ImportError:
                raise ConnectionError(
                    f"Cannot reach {self._url} through the system's SOCKS proxy. "
                    "Run `pip install 'python-socks[asyncio]'`, or list the host in NO_PROXY."
                ) from None
            except (OSError, WebSocketException) as error:
                cause = str(error) or "it did not answer"
            if (
                greeting
                and greeting["type"] == "error"
                and not _is_temporary(self._hello, greeting)
            ):
                self.welcome = self.welcome or greeting
                raise ConnectionError(f"{self._url} refused this player: {cause}")
            # A first attempt that finds no server is more likely a wrong address than an outage.
            if not (self.welcome or greeting) or not await backoff.wait(greeting):
                raise ConnectionError(f"Cannot reach {self._url}: {cause.rstrip('.')}.")

    async def _listen(self, socket: ClientConnection, welcome: Message) -> None:
        self.welcome, self._socket = welcome, socket
        self._hello = self._hello | {"token": welcome["token"]}
        for key in self.standing:
            self.repeat(key)
        self._announce()
        try:
            async for frame in socket:
                message = json.loads(frame)
                if message["type"] == "welcome":
                    self.welcome = message
                self.receive(message)
                if (ref := self._ref_of(message)) in self._answers:
                    self._answers[ref] = self._answers[ref] or message
                self._announce()
        finally:
            self._socket = None
            self._announce()

    def _ref_of(self, message: Message) -> Any:
        """A move's `update` has no `ref`, and is known by its player and `n`."""
        if "ref" in message or message["type"] != "update":
            return message.get("ref")
        if message.get("player") != self.welcome["player"]["id"]:
            return None
        move = message["game"], message.get("n")
        return next((ref for ref, sent in self._moves.items() if sent == move), None)

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def _is_temporary(request: Message, answer: Message) -> bool:
    if answer.get("type") != "error" or answer["code"] not in _TEMPORARY_ERRORS:
        return False
    # A position that was too costly once will be too costly again.
    return request["type"] != "hint" or "retry_ms" in answer


class _Backoff:
    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._deadline: float | None = None
        self._wait = _FIRST_WAIT

    async def wait(self, answer: Message | None) -> bool:
        """Sleep for as long as the server asked, or ever longer. False when patience is out."""
        asked = (answer or {}).get("retry_ms", 0) / 1000
        if not (answer and answer.get("code") == "rate_limited"):
            now = asyncio.get_running_loop().time()
            self._deadline = self._deadline or now + self._patience
            if now >= self._deadline:
                return False
        await asyncio.sleep(asked or self._wait * uniform(0.5, 1))
        self._wait = min(2 * self._wait, _LONGEST_WAIT)
        return True
