"""The live list, and following a player."""

import asyncio

from livemines._lobby.best_games import LONGEST
from livemines._redis.keys import central
from tests.support.boards import CORNER, plant_game
from tests.support.processes import until


async def listed(wire):
    return [game["game"] for game in (await wire.ask("live"))["games"]]


async def test_a_player_who_thinks_stays_listed_on_every_node_until_they_leave(
    connect, node, other_node, redis
):
    player, viewer = await connect(node), await connect(other_node)
    # A mode that never pauses, or opening the game would stop a clock that nobody attended.
    game = plant_game(redis, player.player, "expert", ago_ms=90_000, left=1, mode="daily")
    assert (await player.ask("watch", game=game))["status"] == "playing"

    async def is_listed():
        return game in await listed(viewer)

    async def is_gone():
        return not await is_listed()

    await until(is_listed)
    await player.close()
    await until(is_gone)


async def test_a_node_offers_only_its_best_games(connect, empty_site):
    redis, node = empty_site
    players = [await connect(node) for _ in range(3)]
    for player in players:
        for _ in range(25):
            await player.move(await player.new_game(layout=CORNER), "reveal", 1, 0)
    await players[0].move(best := await players[0].new_game("expert"), "reveal", 4, 4)
    await until(lambda: redis.client.zscore(central("live-games"), best))
    assert redis.client.zcard(central("live-games")) == LONGEST
    games = await listed(players[0])
    assert len(games) == LONGEST
    assert best in games


async def test_a_crowd_of_viewers_shares_its_readings(connect, own_site):
    redis, node = own_site  # A shared node would go on answering other tests from its cache.
    player, viewer = await connect(node), await connect(node)

    def calls(command):
        return redis.client.info("commandstats").get(f"cmdstat_{command}", {"calls": 0})["calls"]

    await player.ask("follow", player=player.id)  # The viewer below comes and goes.
    before = calls("zrevrange"), calls("hgetall")
    for _ in range(100):
        await asyncio.gather(viewer.ask("live"), viewer.ask("follow", player=player.id))
    assert calls("zrevrange") - before[0] < 50
    assert calls("hgetall") - before[1] < 50


async def test_followers_see_the_game_that_is_moved_in_and_not_one_that_is_reopened(
    connect, node, redis
):
    player, fan = await connect(node), await connect(node)
    first, second = [await player.new_game(layout=CORNER) for _ in range(2)]
    assert (await fan.ask("follow", player=player.id))["game"] == second
    for game in (first, second, first):
        await player.move(game, "flag", 0, 0)
        await fan.expect("playing", game=game)

    await (await connect(node, token=player.token)).ask("watch", game=second)
    assert (await fan.ask("follow", player=player.id))["game"] == first


async def test_followers_hear_of_the_daily_and_a_race_and_see_an_open_board(connect, node):
    player, fan = await connect(node), await connect(node)
    await fan.ask("follow", player=player.id)
    await player.ask("play_daily", level="beginner")
    assert "game" not in await fan.expect("playing", elsewhere="daily")

    async def race(open_boards):
        racer = await connect(node, token=player.token)
        race = (await racer.ask("new_race", level="beginner"))["race"]
        await racer.ask("open_boards", race=race, open=open_boards)
        await racer.ask("add_bot", race=race, pace=1)
        await racer.ask("start_race", race=race)
        return (await racer.expect("game"))["game"]

    await race(open_boards=False)
    assert "game" not in await fan.expect("playing", elsewhere="race")
    assert "elsewhere" not in await fan.expect("playing", game=await race(open_boards=True))


async def test_followers_hear_nothing_of_a_player_who_is_not_listed(connect, node):
    player, fan = await connect(node), await connect(node)
    await player.new_game("beginner", listed=False)
    await player.ask("play_daily", level="beginner")
    assert (await fan.ask("follow", player=player.id)).keys() == {"type", "ref", "player"}


async def test_followers_see_a_past_daily_that_nobody_played_on_its_day(connect, node):
    player, other, fan = [await connect(node) for _ in range(3)]
    past = {"level": "beginner", "day": "2021-02-28"}
    game, same = await asyncio.gather(
        *(it.ask("play_past_daily", **past) for it in (player, other))
    )
    assert game["rows"] == same["rows"]
    playing = await fan.ask("follow", player=player.id)
    assert (playing["game"], playing.get("elsewhere")) == (game["game"], None)
    for day in ("2021-02-29", "1999-12-31"):
        assert (await player.ask("play_past_daily", **past | {"day": day}))["code"] == "not_found"


async def test_a_teammate_who_is_not_listed_takes_the_game_off_the_hosts_page(connect, node):
    host, shy, fan = [await connect(node) for _ in range(3)]
    game = await host.new_game("expert", coop=True)
    assert (await fan.ask("follow", player=host.id))["game"] == game
    await shy.ask("join_game", game=game, invite=host.games[game]["invite"], listed=False)
    await fan.expect("playing", where=lambda it: "game" not in it)
    await host.move(game, "flag", 0, 0)
    await host.ask("play_daily", level="beginner")
    assert "game" not in await fan.expect("playing", elsewhere="daily")
