"""The short cuts on the path of a move must not be visible from outside."""

import json

from websockets.frames import CloseCode, Frame, Opcode

from _livemines_core.protocol.games import Update
from tests.support.boards import CORNER, lose


def flag(game, n):
    return json.dumps({"type": "move", "game": game, "n": n, "action": "flag", "x": 0, "y": 0})


def write_at_once(wire, *frames):
    wire.socket.transport.write(b"".join(frame.serialize(mask=True) for frame in frames))


def text(message, **options):
    return Frame(Opcode.TEXT, message.encode(), **options)


async def test_moves_keep_their_order_however_each_is_framed(connect, node):
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    write_at_once(
        player,
        text(flag(game, 1)),
        text(flag(game, 2)[:9], fin=False),
        Frame(Opcode.PING, b""),
        Frame(Opcode.CONT, flag(game, 2)[9:].encode()),
        text(flag(game, 3)),
        text(flag(game, 4) + " " * 5000),
        *(text(flag(game, n)) for n in range(5, 600)),
    )
    await player.expect("update", n=599)
    assert [message.get("n") for message in player.heard[2:]] == list(range(1, 600))


async def test_the_inside_of_a_frame_is_never_taken_for_a_frame(connect, node):
    player, other = await connect(node), await connect(node)
    game = await player.new_game(layout=CORNER)
    inside = text(flag(game, 1)).serialize(mask=True)
    head = bytes([0x89, 0x80 | len(inside), 0, 0, 0, 0])  # A ping, whose mask changes nothing.
    for piece in (head, inside):
        player.socket.transport.write(piece)
        await other.ask("ping")  # The node has read the piece.
    assert (await player.ask("watch", game=game))["version"] == 0
    assert (await player.move(game, "flag", 1, 0))["version"] == 1


async def test_a_pong_does_not_overtake_the_request_before_it(connect, node):
    player = await connect(node)
    requests = {"type": "new_game", "level": "expert"}, {"type": "ping", "ref": 99}
    write_at_once(player, *(text(json.dumps(request)) for request in requests))
    await player.expect("pong", ref=99)
    assert [message["type"] for message in player.heard[-2:]] == ["game", "pong"]


async def test_more_moves_at_once_than_a_game_queues_are_all_stored(connect, node):
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    write_at_once(player, *(text(flag(game, n)) for n in range(1, 600)))
    await player.expect("update", n=599)
    assert [message.get("n") for message in player.heard[2:]] == list(range(1, 600))


async def test_a_move_does_not_overtake_the_request_before_it(connect, node):
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    watch = json.dumps({"type": "watch", "game": game, "ref": 99})
    write_at_once(player, text(watch), text(flag(game, 1)))
    assert (await player.expect("game", ref=99))["version"] == 0
    await player.expect("update", n=1)


async def test_text_that_is_not_utf_8_closes_the_connection(connect, node):
    player = await connect(node)
    write_at_once(player, Frame(Opcode.TEXT, b'"\xff"'))
    assert await player.closed() == CloseCode.INVALID_DATA


async def test_an_update_is_what_its_model_would_encode(connect, node, redis):
    player = await connect(node)
    game = await player.new_game("expert")
    first = await player.move(game, "reveal", 3, 3)
    for update in (first, await lose(player, redis, game)):
        assert json.loads(Update.model_validate(update).encode()) == update
