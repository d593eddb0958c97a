"""The memory that spectators who stop reading cost before they are cut off."""

import asyncio
import socket
from collections.abc import AsyncIterator

from pydantic_core import to_json
from websockets.asyncio.client import connect

from livemines._settings import Settings

from ..figure import Figure, Spoiled, at_most
from ..lab import Lab
from ..load import MOVE

_SPECTATORS = 100
_MOVES = 12_000


async def memory(lab: Lab) -> AsyncIterator[Figure]:
    node = await lab.node(await lab.redis())
    player = await lab.guest(node)
    game = await player.new_game("expert")
    for _ in range(_SPECTATORS):
        stalled = await connect(f"{node.url}/ws", proxy=None, ping_interval=None)
        lab.stack.callback(stalled.transport.abort)
        stalled.transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_RCVBUF, 4096
        )
        for request in ({"type": "hello", "protocol": 1}, {"type": "watch", "game": game}):
            await stalled.send(to_json(request), text=True)
            await stalled.recv()
        stalled.transport.pause_reading()
    before = most = node.memory()
    opened = node.process.num_fds()
    for n in range(1, _MOVES):
        player.send(MOVE % (game.encode(), n, b"flag" if n % 2 else b"unflag", 0, 0))
        await player.expect("update")
        await asyncio.sleep(0.0005)  # So that few updates are merged.
        if n % 50 == 0:
            most = max(most, node.memory())
            if node.process.num_fds() <= opened - _SPECTATORS:
                break
    else:
        raise Spoiled("The spectators were never cut off.")
    each, limit = (most - before) / _SPECTATORS, Settings().send_buffer_bytes
    what = "Memory of a spectator who stops reading, when cut off"
    yield at_most(
        1.25, what, f"{each / 1024:.0f} KiB", f"the limit, {limit // 1024} KiB", each / limit
    )
