"""A Redis at its `maxmemory`: nothing grows, and reading and deleting go on."""

from livemines._games.logs import log_keys
from livemines._players.store import player_key
from tests.support.boards import CORNER, lose, plant_win, stored_game
from tests.support.processes import until


async def test_players_read_export_and_delete_and_the_commands_start(
    start_redis, start_node, connect, livemines
):
    redis = await start_redis()
    flags = "--redis-url", redis.url
    node = await start_node(*flags)
    ann, bob = await connect(node, name="Ann"), await connect(node, name="Bob")
    won = (await plant_win(ann, redis))["game"]
    cheated = (await plant_win(bob, redis, time_ms=40_000))["game"]
    await ann.move(game := await ann.new_game(layout=CORNER), "flag", 0, 0)
    redis.client.config_set("maxmemory", 1)

    assert "full" in (await ann.move(game, "flag", 1, 0))["message"]
    assert stored_game(redis, game).version == 1
    await node.stop()
    assert not await (await node.start()).is_healthy()
    assert await node.metric("livemines_redis_memory_limit_bytes", primary=redis.url[8:]) == 1

    ann = await connect(node, token=ann.token)
    assert len((await ann.ask("leaderboard", level="beginner"))["rows"]) == 2
    assert (await ann.ask("replay", game=won))["status"] == "won"
    assert (await (await connect(node, token=bob.token)).ask("watch", game=game))["version"] == 1
    assert (await ann.ask("profile", player=ann.id))["total"] == 1
    assert {it["game"] for it in (await ann.ask("export"))["games"]} == {won, game}
    for action in (("find", "Bob"), ("remove", cheated)):
        assert (done := await livemines("admin", *action, *flags)).returncode == 0, done

    assert (await ann.ask("delete_player"))["type"] == "done"
    gone = player_key(ann.id), log_keys(won).log, log_keys(game).log
    await until(lambda: not redis.client.exists(*gone), "the deletion")
    assert redis.client.keys("*:ranks:*:beginner") == []


async def test_the_metrics_tell_of_memory_players_and_endings(start_redis, start_node, connect):
    redis = await start_redis()
    node = await start_node("--redis-url", redis.url)
    player, spectator = await connect(node), await connect(node)
    await connect(node, token=player.token)
    await lose(player, redis, game := await player.new_game("expert"))
    await spectator.ask("watch", game=game)

    assert await node.metric("livemines_redis_memory_bytes", primary=redis.url[8:]) > 100_000
    assert await node.metric("livemines_players") == 2
    assert await node.metric("livemines_games_ended_total", mode="solo", status="lost") == 1
