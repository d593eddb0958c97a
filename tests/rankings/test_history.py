"""What a profile shows, and to whom."""

from _livemines_core.events import Event, Kind, unpack_event
from livemines._games.logs import log_keys
from tests.support.boards import lose, plant_game, plant_win, win


async def expert_record(wire):
    levels = (await wire.ask("profile", player=wire.id))["levels"]
    (record,) = (it for it in levels if (it["level"], it["no_guess"]) == ("expert", False))
    return [record[it] for it in ("played", "won", "given_up", "win_streak", "best_win_streak")]


async def begun(wire, level="expert", **options):
    game = await wire.new_game(level, **options)
    await wire.move(game, "reveal", 4, 4)
    return game


async def test_a_game_left_for_a_new_one_counts_until_its_result_replaces_it(
    connect, node, other_node, redis
):
    wire = await connect(node, bot=True)  # A person's win at this speed would end a streak.
    elsewhere = await connect(other_node, token=wire.token)
    await win(wire, redis, await wire.new_game("expert"))
    untouched = await wire.new_game("expert")
    first = await begun(wire)
    await begun(wire, "beginner")
    await begun(wire, coop=True)
    assert await expert_record(wire) == [1, 1, 0, 1, 1]

    second = await begun(elsewhere)
    await wire.move(untouched, "reveal", 4, 4)
    await win(wire, redis, await wire.new_game("expert"))
    assert await expert_record(wire) == [2, 2, 3, 1, 1]

    # Games count in the order in which they began: won, first, second, untouched, won.
    await win(elsewhere, redis, second)
    assert await expert_record(wire) == [3, 3, 2, 1, 1]
    await lose(wire, redis, untouched)
    assert await expert_record(wire) == [4, 3, 1, 1, 1]
    await win(wire, redis, first)
    assert await expert_record(wire) == [5, 4, 0, 1, 3]


async def test_a_time_and_its_speed_come_from_one_clock(connect, node, redis):
    wire = await connect(node)
    game = plant_game(redis, wire.player, time_ms=10_000, ago_ms=20_000, left=1)
    key = log_keys(game).log
    redis.client.rpush(key, Event(Kind.PAUSE, unpack_event(redis.client.lindex(key, -1)).at).pack())
    await wire.ask("watch", game=game)
    result = (await win(wire, redis, game))["result"]

    (past,) = (await wire.ask("profile", player=wire.id))["history"]
    assert past["clock_ms"] == result["time_ms"] < 11_000 < past["time_ms"] == result["elapsed_ms"]
    assert past["bbbv_per_second"] == round(past["bbbv"] * 1000 / past["time_ms"], 3)


async def test_unlisted_games_are_only_in_ones_own_history(connect, node, redis):
    owner, stranger = await connect(node), await connect(node)
    games = [
        (await plant_win(owner, redis, ago_ms=ago * 1000, listed=ago % 2 == 0))["game"]
        for ago in range(5)
    ]

    async def seen_by(wire, **page):
        profile = await wire.ask("profile", player=owner.id, **page)
        return profile["total"], [past["game"] for past in profile["history"]]

    assert await seen_by(owner) == (5, games)
    assert await seen_by(stranger) == (3, games[::2])
    assert await seen_by(stranger, offset=1, limit=1) == (3, [games[2]])


async def test_a_stranger_cannot_get_from_a_game_to_its_unlisted_race(connect, node, redis):
    host, rival, stranger = [await connect(node) for _ in range(3)]
    race = (await host.ask("new_race", level="beginner", listed=False))["race"]
    await rival.ask("join_race", race=race)
    await host.ask("start_race", race=race)
    for racer in (rival, host):
        await lose(racer, redis, game := (await racer.expect("game"))["game"])
    await host.expect("race", status="finished")

    assert (await host.ask("watch", game=game))["race"] == race
    assert race not in str(await stranger.ask("watch", game=game))
    assert (await stranger.ask("profile", player=host.id))["history"] == []


async def test_a_retry_of_the_daily_tells_nothing_of_its_board(connect, node, redis):
    wire = await connect(node)
    daily = (await wire.ask("play_daily", level="beginner"))["game"]
    await lose(wire, redis, daily)
    await win(wire, redis, (await wire.ask("retry", game=daily))["game"])
    history = (await wire.ask("profile", player=wire.id))["history"]
    assert [past["mode"] for past in history] == ["practice", "daily"]
    assert not any({"bbbv", "bbbv_per_second", "efficiency"} & past.keys() for past in history)
