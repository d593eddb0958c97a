"""What is kept, and for how long."""

import pytest

from livemines._games.logs import log_keys
from livemines._players.store import player_key
from tests.support.boards import CORNER, lose, plant_win
from tests.support.processes import until

DAY = 86_400


async def test_by_default_an_unfinished_game_lasts_90_days_from_its_last_move(connect, node, redis):
    def days(key):
        return round(redis.client.ttl(key) / DAY)

    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    log, account = log_keys(game).log, player_key(player.id)
    assert (days(log), days(account)) == (90, 30)

    for key in (log, account):
        redis.client.expire(key, DAY)
    await (await connect(node)).ask("watch", game=game)
    assert (days(log), days(account)) == (1, 1)
    await connect(node, token=player.token)
    await player.move(game, "flag", 1, 1)
    assert (days(log), days(account)) == (90, 30)


@pytest.fixture
async def brief(start_node, start_redis):
    redis = await start_redis()
    flags = (f"--keep-{kind}-days={3 / DAY}" for kind in ("unfinished", "finished", "guest"))
    return redis, await start_node("--redis-url", redis.url, *flags)


async def test_what_expires_is_gone_without_trace_and_ended_games_stay(connect, brief):
    redis, node = brief
    guest = await connect(node, name="Guest")
    unfinished = await guest.new_game(layout=CORNER)
    await guest.move(unfinished, "reveal", 1, 0)
    await guest.close()
    regular = await connect(node, name="Regular")
    await lose(regular, redis, lost := await regular.new_game(layout=CORNER))
    best = (await plant_win(regular, redis))["game"]

    def traces():
        keys = b" ".join(key for key in redis.client.scan_iter() if b":gone:" not in key).decode()
        return [word for word in (guest.id, unfinished, lost) if word in keys]

    await until(lambda: not traces(), "the keys to expire")

    back = await connect(node, token=regular.token)
    assert "expired" in (await back.ask("watch", game=unfinished))["message"]
    assert (await back.ask("replay", game=best))["status"] == "won"
    assert (await back.ask("profile", player=regular.id))["total"] == 2
    assert {game["game"] for game in (await back.ask("export"))["games"]} == {best, lost}
    returning = await connect(node, hello=False)
    assert (await returning.ask("hello", protocol=1, token=guest.token))["code"] == "forbidden"
    assert (await returning.hello(name="Guest")).player["name"] == "Guest"
    assert (await returning.ask("rename", name="Regular"))["code"] == "forbidden"
