"""What is kept, and for how long."""

import pytest

from livemines._games.logs import log_keys
from livemines._players.store import player_key
from tests.support.boards import CORNER, lose, plant_win
from tests.support.processes import until

DAY = 86_400
FOR_GOOD = -1


async def test_by_default_games_last_90_days_or_30_and_idle_guests_90(connect, node, redis):
    def days(key):
        return FOR_GOOD if (left := redis.client.ttl(key)) == -1 else round(left / DAY)

    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    log, account = log_keys(game).log, player_key(player.id)
    assert (days(log), days(account)) == (90, 90)

    for key in (log, account):
        redis.client.expire(key, DAY)
    await (await connect(node)).ask("watch", game=game)
    assert (days(log), days(account)) == (1, 1)
    await connect(node, token=player.token)
    await player.move(game, "flag", 1, 1)
    assert (days(log), days(account)) == (90, 90)

    await lose(player, redis, await player.new_game("beginner"))
    await lose(player, redis, game)
    assert (days(log), days(account)) == (30, FOR_GOOD)
    assert days(log_keys((await plant_win(player, redis))["game"]).log) == FOR_GOOD


@pytest.fixture
async def brief(start_node, start_redis):
    redis = await start_redis()
    flags = (f"--keep-{kind}-days={3 / DAY}" for kind in ("unfinished", "finished", "guest"))
    return redis, await start_node("--redis-url", redis.url, *flags)


async def test_what_expires_is_gone_without_trace_and_a_best_time_stays(connect, brief):
    redis, node = brief
    guest, regular = await connect(node, name="Guest"), await connect(node, name="Regular")
    unfinished = await guest.new_game(layout=CORNER)
    await guest.move(unfinished, "reveal", 1, 0)
    await guest.close()
    await lose(regular, redis, lost := await regular.new_game(layout=CORNER))
    best = (await plant_win(regular, redis))["game"]

    def traces():
        keys = b" ".join(redis.client.keys()).decode()
        return [word for word in (guest.id, "guest", unfinished, lost) if word in keys]

    assert len(traces()) == 4
    await until(lambda: not traces(), "the keys to expire")

    back = await connect(node, token=regular.token)
    for game in (unfinished, lost):
        assert "expired" in (await back.ask("watch", game=game))["message"]
    assert (await back.ask("replay", game=best))["status"] == "won"
    assert (await back.ask("profile", player=regular.id))["total"] == 2
    assert [game["game"] for game in (await back.ask("export"))["games"]] == [best]
    returning = await connect(node, hello=False)
    assert (await returning.ask("hello", protocol=1, token=guest.token))["code"] == "forbidden"
    assert (await returning.hello(name="Guest")).player["name"] == "Guest"
    assert (await returning.ask("rename", name="Regular"))["code"] == "forbidden"
