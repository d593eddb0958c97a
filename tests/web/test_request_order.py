"""What a move waits for on its own connection."""

from tests.support.boards import CORNER


async def test_a_move_overtakes_requests_that_are_about_something_else(connect, node):
    wire = await connect(node)
    game = await wire.new_game(layout=CORNER)
    wire.forget()
    for _ in range(40):
        await wire.send("leaderboard", level="expert")
    await wire.send("move", game=game, n=1, action="reveal", x=1, y=0)
    await wire.ask("ping")
    kinds = [message["type"] for message in wire.heard]
    assert kinds.count("leaderboard") == 40
    assert kinds[-1] == "pong"
    assert kinds.index("update") < 40


async def test_a_move_keeps_its_place_behind_a_request_about_its_game(connect, node):
    host, guest = await connect(node), await connect(node)
    made = await host.ask("new_game", level="custom", layout=CORNER, coop=True)
    for _ in range(5):
        await guest.send("leaderboard", level="expert")
    await guest.send("join_game", game=made["game"], invite=made["invite"])
    for n in (1, 2):
        await guest.send("move", game=made["game"], n=n, action="reveal", x=n, y=1)
    await guest.close()
    await host.expect("update", player=guest.id, n=2)
