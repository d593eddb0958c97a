"""The pointer, live and stored."""

from _livemines_core.pointer import Sample, samples_of
from tests.support.archives import sql
from tests.support.boards import CORNER, lose, win
from tests.support.processes import until

PATH = [[0, 40, 8, 0], [0, 3, -2, 1], [0, 900, 0, 0]]
KEPT = [Sample(0, 40, 8, 0), Sample(0, 43, 6, 1), Sample(0, 64, 6, 0)]


async def started(wire, **fields):
    game = await wire.new_game(layout=CORNER, **fields)
    await wire.move(game, "reveal", 1, 0)
    return game


async def paths(wire, game):
    found = (await wire.ask("pointers", game=game))["paths"]
    return {it["seat"]: list(samples_of(it["path"])) for it in found}


def pointers_heard(wire):
    return [it for it in wire.heard if it["type"] == "pointer"]


async def test_it_reaches_those_who_see_the_board_and_then_the_replay(
    node, other_node, redis, connect
):
    player, thumbnail, spectator = (
        await connect(node),
        await connect(node),
        await connect(other_node),
    )
    game = await started(player)
    await thumbnail.ask("watch", game=game, preview=True)
    await spectator.ask("watch", game=game)
    await player.expect("watchers", count=1)
    await spectator.send("pointer", game=game, path=[[0, 1, 1, 0]])
    await player.send("pointer", game=game, path=[[0, 2, 2, 0]], keep=False)
    await spectator.expect("pointer", game=game, seat=0, path=[[0, 2, 2, 0]])
    await player.send("pointer", game=game, path=PATH)
    await spectator.expect("pointer", path=PATH)
    assert (await spectator.ask("pointers", game=game))["code"] == "forbidden"

    await win(player, redis, game)
    await thumbnail.expect("update", status="won")
    assert pointers_heard(player) == pointers_heard(thumbnail) == []
    assert await paths(spectator, game) == {0: KEPT}
    await until(lambda: sql(redis.database_url, f"SELECT 1 FROM pointers WHERE game = '{game}'"))
    await until(lambda: not redis.client.keys(f"*:pointer*:{game}:*"))
    assert await paths(spectator, game) == {0: KEPT}


async def test_teammates_see_each_others_and_each_takes_their_own_along(
    node, other_node, redis, connect
):
    first, second = await connect(node), await connect(other_node)
    game = await started(first, coop=True)
    await second.ask("join_game", game=game, invite=first.games[game]["invite"])
    await first.expect("game", where=lambda it: len(it["players"]) == 2)
    for seat, (sender, hearer) in enumerate(((first, second), (second, first))):
        await sender.send("pointer", game=game, path=PATH)
        await hearer.expect("pointer", seat=seat)
    await win(first, redis, game)
    assert [it["seat"] for it in (await second.ask("export"))["pointers"]] == [1]
    await second.ask("delete_player")
    assert await paths(first, game) == {0: KEPT}


async def test_todays_daily_path_is_as_secret_as_its_board(node, redis, connect):
    player, stranger = await connect(node), await connect(node)
    game = (await player.ask("play_daily", level="beginner"))["game"]
    assert (await stranger.ask("watch", game=game))["code"] == "forbidden"
    await player.send("pointer", game=game, path=PATH)
    await lose(player, redis, game)
    assert await paths(player, game)
    assert (await stranger.ask("pointers", game=game))["code"] == "forbidden"
    assert pointers_heard(stranger) == []


async def test_a_flood_is_dropped_in_silence_and_costs_no_allowance(start_node, redis, connect):
    player = await connect(await start_node("--requests-per-second", "1"))
    game = await started(player)
    for size in (1, 200) * 150:
        await player.send("pointer", game=game, path=[[0, 1, 1, 0]] * size)
    assert (await player.move(game, "flag", 0, 0))["type"] == "update"
    assert (await player.ask("ping"))["type"] == "pong"
    assert [it for it in player.heard if it["type"] == "error"] == []
    assert 0 < redis.client.strlen(*redis.client.keys(f"*:pointer-batches:{game}:*")) < 20_000


async def test_it_moves_to_the_archive_with_a_batch_that_came_after_the_end(
    start_archive_site, connect
):
    site = await start_archive_site(keep=())
    player = await connect(site.node)
    game = await started(player)
    await win(player, site.redis, game)
    await player.send("pointer", game=game, path=PATH)
    await until(lambda: sql(site.url, "SELECT game FROM pointers"))
    await until(lambda: not site.redis.client.keys("*:pointer*:*"))
    assert await paths(player, game) == {0: KEPT}
