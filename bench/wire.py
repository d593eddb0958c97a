"""A client's socket on picows, which costs a fraction of what the server's does."""

import asyncio
from collections.abc import Awaitable, Callable
from random import random
from time import perf_counter
from typing import Any, TypeAlias, TypeVar

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect
from pydantic_core import from_json, to_json

from .figure import Spoiled

Message: TypeAlias = dict[str, Any]
T = TypeVar("T")

_TEXT = WSMsgType.TEXT
_AT_ONCE = 100
_PING_SECONDS = 2.5
_PING, _PONG = b'{"type":"ping","ref":0}', b'{"ref":0,"type":"pong"}'


class Wire(WSListener):
    """Ask and await the answer, or replace `hear` to be called with every frame."""

    def __init__(self) -> None:
        self._inbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self.hear: Callable[[bytes], None] = self._inbox.put_nowait

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._transport = transport

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == _TEXT and (text := frame.get_payload_as_bytes()) != _PONG:
            self.hear(text)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._inbox.put_nowait(None)

    @property
    def closed(self) -> bool:
        return self._transport.is_disconnected

    def close(self) -> None:
        self._transport.disconnect(graceful=False)

    def send(self, frame: bytes) -> None:
        self._transport.send(_TEXT, frame)

    async def receive(self) -> bytes:
        if (frame := await self._inbox.get()) is None:
            raise Spoiled("The server closed a connection.")
        return frame

    async def expect(self, answer: str) -> Message:
        while True:
            message: Message = from_json(await self.receive())
            if message["type"] == answer:
                return message
            if message["type"] == "error":
                raise Spoiled(f"The server refused: {message['message']}")

    async def ask(self, request: str, answer: str, **fields: object) -> Message:
        self.send(to_json({"type": request, **fields}))
        return await self.expect(answer)

    async def hello(self, **fields: object) -> None:
        """Like a page, it asks for look-ahead and pings from then on.

        It is a bot, since a person's wins at this speed would skip the work of ranking.
        """
        fields = {"bot": True, "look_ahead": True} | fields
        welcome = await self.ask("hello", "welcome", protocol=1, **fields)
        self.player: str = welcome["player"]["id"]
        self.token: str = welcome["token"]
        asyncio.get_running_loop().call_later(_PING_SECONDS * random(), self._ping)

    def _ping(self) -> None:
        if not self.closed:
            self.send(_PING)
            asyncio.get_running_loop().call_later(_PING_SECONDS, self._ping)

    async def new_game(self, level: str, **fields: object) -> str:
        return str((await self.ask("new_game", "game", level=level, **fields))["game"])

    async def move(self, game: str, n: int, action: str, x: int, y: int) -> Message:
        return await self.ask("move", "update", game=game, n=n, action=action, x=x, y=y)


async def connect(url: str) -> Wire:
    wire = Wire()
    await ws_connect(lambda: wire, url, websocket_handshake_timeout=30, read_buffer_init_size=2048)
    return wire


async def many(count: int, make: Callable[[], Awaitable[T]]) -> list[T]:
    made: list[T] = []
    while len(made) < count:
        made += await asyncio.gather(*(make() for _ in range(min(_AT_ONCE, count - len(made)))))
    return made


async def timed(work: Awaitable[object]) -> float:
    began = perf_counter()
    await work
    return perf_counter() - began
