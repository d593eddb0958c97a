"""Files that are on their way to a node."""

import asyncio

from _livemines_core.formats.replay_files import MOST_BYTES
from tests.support.processes import until
from tests.support.replay_files import fetch, small_evf


async def test_stalled_uploads_hold_a_bounded_room_and_give_it_back(start_node, connect):
    node = await start_node("--trusted-proxies", "127.0.0.1")
    player, stalled = await connect(node), []

    async def stall(address):
        """Gives 100 if the node is ready for the body, which never comes."""
        reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
        stalled.append(writer)
        writer.write(
            f"POST /api/replays HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {address}\r\n"
            f"Authorization: Bearer {player.token}\r\nContent-Length: {MOST_BYTES}\r\n"
            "Expect: 100-continue\r\n\r\n".encode()
        )
        return int((await reader.readline()).split()[1])

    async def status_of_a_small_file():
        return (await fetch(node, "/api/replays", player.token, small_evf("Ann")))[0]

    assert [await stall("192.0.2.1") for _ in range(5)] == [100] * 4 + [429]
    assert await status_of_a_small_file() == 201
    assert [await stall(f"192.0.2.{n}") for n in range(2, 15)] == [100] * 12 + [429]
    for writer in stalled:
        writer.close()

    async def has_room():
        return await stall("192.0.2.1") == 100

    await until(has_room)
    assert await node.stop() == 0  # One is still stalled.
    for writer in stalled:
        writer.close()
