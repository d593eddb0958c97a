from _livemines_core.calendar import DAY_MS
from tests.support.boards import lose, plant_game, plant_win, reveals_to_win, stored_game, win


async def table_of(wire, level="beginner", **query):
    board = await wire.ask("leaderboard", level=level, **query)
    return [(row["rank"], row["name"], row["time_ms"]) for row in board["rows"]]


async def test_one_row_each_with_ties_to_the_earlier_game(connect, empty_site):
    redis, node = empty_site
    ann, bob, cat = [await connect(node, name=name) for name in ("Ann", "Bob", "Cat")]
    for time_ms in (30_000, 20_000, 25_000):
        await plant_win(ann, redis, "beginner", time_ms)
    await plant_win(bob, redis, "beginner", 20_000, ago_ms=5000)
    await plant_win(cat, redis, "beginner", 9000)
    assert await table_of(ann) == [(1, "Cat", 9000), (2, "Bob", 20_000), (3, "Ann", 20_000)]

    await bob.ask("rename", name="Robert")
    assert (await table_of(ann))[1] == (2, "Robert", 20_000)
    row = (await ann.ask("leaderboard", level="beginner"))["rows"][0]
    replay = await ann.ask("replay", game=row["game"])
    assert (row["bbbv"], row["bbbv_per_second"]) == (replay["bbbv"], round(replay["bbbv"] / 9, 3))


async def test_a_viewer_far_down_gets_their_rank_and_neighbours(connect, empty_site):
    redis, node = empty_site
    wires = [await connect(node) for _ in range(12)]
    for place, wire in enumerate(wires, 1):
        await plant_win(wire, redis, "beginner", place * 10_000)
    viewer = wires[8]
    top = await viewer.ask("leaderboard", level="beginner", limit=3)
    assert (top["total"], len(top["rows"]), top["you"]["rank"]) == (12, 3, 9)
    assert [row[0] for row in await table_of(viewer, limit=3, around_me=True)] == [8, 9, 10]
    assert [row[0] for row in await table_of(viewer, limit=5, offset=10)] == [11, 12]


async def test_the_ten_best_are_listed(connect, empty_site):
    redis, node = empty_site
    player = await connect(node)
    no_flag = await plant_win(player, redis, "beginner", 90_000)
    games = [
        await plant_win(player, redis, "beginner", s * 1000, flag=True) for s in range(31, 19, -1)
    ]
    best = (await player.ask("leaderboard", level="beginner"))["best"]
    assert [entry["time_ms"] for entry in best] == list(range(20_000, 30_000, 1000))
    assert [entry["game"] for entry in best] == [game["game"] for game in games[:1:-1]]
    without_flags = await player.ask("leaderboard", level="beginner", no_flag=True)
    assert [entry["game"] for entry in without_flags["best"]] == [no_flag["game"]]


async def test_periods_flags_and_no_guess_have_their_own_boards(connect, empty_site):
    redis, node = empty_site
    player = await connect(node, name="Ann")
    await plant_win(player, redis, "beginner", 5000, ago_ms=9 * DAY_MS, flag=True)
    await plant_win(player, redis, "beginner", 6000, flag=True)
    await plant_win(player, redis, "beginner", 7000)
    await plant_win(player, redis, "beginner", 4000, no_guess=True)
    for query, time_ms in [
        ({}, 5000),
        ({"period": "week"}, 6000),
        ({"period": "today"}, 6000),
        ({"no_flag": True}, 7000),
        ({"no_guess": True}, 4000),
    ]:
        assert await table_of(player, **query) == [(1, "Ann", time_ms)], query
    assert await table_of(player, bots=True) == await table_of(player, "expert") == []


async def test_the_combined_ranking_sums_the_three_levels(connect, empty_site):
    redis, node = empty_site
    player = await connect(node, name="Ann")
    await plant_win(player, redis, "beginner", 9000)
    await plant_win(player, redis, "intermediate", 40_000)
    assert await table_of(player, "combined") == []
    await plant_win(player, redis, "expert", 100_000)
    await plant_win(player, redis, "beginner", 8000)
    assert await table_of(player, "combined") == [(1, "Ann", 148_000)]
    you = (await player.ask("leaderboard", level="combined"))["you"]
    assert [part["time_ms"] for part in you["parts"]] == [8000, 40_000, 100_000]


async def test_a_winner_hears_the_places_gained_and_an_open_board_updates(connect, empty_site):
    redis, node = empty_site
    ann, bob = await connect(node, name="Ann"), await connect(node, name="Bob")
    await plant_win(ann, redis, "beginner", 100_000)
    await plant_win(bob, redis, "beginner", 200_000)
    await ann.ask("leaderboard", level="beginner", follow=True)

    game = plant_game(redis, bob.player, "beginner", 10_000, left=1)
    await bob.ask("watch", game=game)
    point = reveals_to_win(stored_game(redis, game))[0]
    n = (update := await bob.move(game, "reveal", *point))["n"]
    result = update["result"]
    assert (result["previous_rank"], result["rank"], result["personal_best"]) == (2, 1, True)
    assert (await ann.expect("leaderboard"))["you"]["rank"] == 2

    again = await connect(node, token=bob.token)
    assert (await again.move(game, "reveal", *point, n=n))["status"] == "won"
    assert (await table_of(ann))[0] == (1, "Bob", result["elapsed_ms"])
    profile = await ann.ask("profile", player=bob.id)
    assert (profile["total"], profile["levels"][0]["won"]) == (2, 2)


async def test_bots_are_ranked_apart_and_unranked_wins_say_why(connect, empty_site):
    redis, node = empty_site
    bot, person = await connect(node, name="Bit", bot=True), await connect(node)
    assert (await win(bot, redis, await bot.new_game("intermediate")))["result"]["rank"] == 1
    assert [row[1] for row in await table_of(bot, "intermediate", bots=True)] == ["Bit"]

    too_fast = await plant_win(person, redis, "intermediate", 1000)
    assert "faster than people" in too_fast["result"]["unranked"]
    custom = await win(person, redis, await person.new_game(width=16, height=16, mines=40))
    assert "Custom" in custom["result"]["unranked"]
    assert await table_of(person, "intermediate") == []
    history = (await person.ask("profile", player=person.id))["history"]
    assert [past["unranked"] for past in history] == [
        ended["result"]["unranked"] for ended in (custom, too_fast)
    ]


async def test_a_profile_counts_wins_and_streaks(connect, node, redis):
    player = await connect(node, bot=True)
    for play in (win, win, lose, win):
        await play(player, redis, await player.new_game("intermediate"))
    profile = await player.ask("profile", player=player.id)
    record = profile["levels"][1]
    assert [record[k] for k in ("played", "won", "win_streak", "best_win_streak")] == [4, 3, 1, 2]
    assert [past["status"] for past in profile["history"]] == ["won", "lost", "won", "won"]
    assert (await player.ask("profile", player="nobody"))["code"] == "not_found"
