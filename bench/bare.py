"""The baseline: `websockets` on uvloop, doing as little as it can. It runs as a process."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from time import perf_counter

import uvloop
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

_HOST = "127.0.0.1"
_crowd: list[ServerConnection] = []


async def _echo(websocket: ServerConnection) -> None:
    while True:
        await websocket.send(await websocket.recv())


async def _echo_after_redis(command: bytes, websocket: ServerConnection) -> None:
    """On a plain stream, since a client library would flatter whatever it is compared to."""
    reader, writer = await asyncio.open_connection(_HOST, int(sys.argv[1]))
    while True:
        message = await websocket.recv()
        writer.write(command)
        await reader.readline()
        await websocket.send(message)


async def _join_crowd(websocket: ServerConnection) -> None:
    _crowd.append(websocket)
    await _echo(websocket)


async def _time_broadcasts(websocket: ServerConnection) -> None:
    while True:
        message = await websocket.recv()
        began = perf_counter()
        broadcast(_crowd, message)
        await websocket.send(str(perf_counter() - began))


_HANDLERS: dict[str, Callable[[ServerConnection], Awaitable[None]]] = {
    "/echo": _echo,
    "/ping": partial(_echo_after_redis, b"PING\r\n"),
    "/rpush": partial(_echo_after_redis, b"RPUSH bare 123456789\r\n"),
    "/ws": _join_crowd,
    "/broadcast": _time_broadcasts,
}


async def _handle(websocket: ServerConnection) -> None:
    with suppress(ConnectionClosed):
        if websocket.request:
            await _HANDLERS[websocket.request.path](websocket)


async def _main() -> None:
    async with serve(_handle, _HOST, 0, compression=None, backlog=socket.SOMAXCONN) as server:
        print(f"http://{_HOST}:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(_main())
