"""`serve --workers`."""

from tests.support.boards import CORNER
from tests.support.processes import has_ended, until


def worker_of(node, wire):
    """The process that holds the far end of a socket."""
    ours = wire.socket.local_address[:2]
    return next(p for p in node.descendants if any(c.raddr == ours for c in p.net_connections()))


async def test_workers_share_a_port_games_and_metrics_and_one_that_dies_is_replaced(
    connect, start_node
):
    node = await start_node("--workers", 2, "--rate-limits", "off")
    player = await connect(node)
    first = worker_of(node, player)
    first.suspend()  # So that the next socket can only go to the other.
    try:
        spectator = await connect(node)
    finally:
        first.resume()
    second = worker_of(node, spectator)
    game = await player.new_game(layout=CORNER)
    await spectator.ask("watch", game=game)
    await player.move(game, "flag", 0, 0)
    await spectator.expect("update", cells=[[0, 0, "F"]])
    await node.reaches("livemines_connections", 2)
    await node.reaches("livemines_moves_total", 1)

    first.kill()
    await player.closed()
    second.suspend()
    try:
        back = await connect(node, token=player.token)
    finally:
        second.resume()

    assert worker_of(node, back) not in (first, second)
    await back.move(game, "flag", 1, 0, n=2)
    await spectator.expect("update", cells=[[1, 0, "F"]])
    await node.reaches("livemines_connections", 2)
    await node.reaches("livemines_moves_total", 2)
    assert "A worker ended with code -9" in node.log
    children = node.descendants
    assert await node.stop() == 0
    await until(lambda: all(map(has_ended, children)), "the workers to end")
