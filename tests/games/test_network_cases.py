"""What other games got wrong about networks and rankings."""

import asyncio
import json

from livemines._games.logs import log_keys
from tests.support.boards import CORNER, plant_game, reveals_to_win, stored_game, win


async def test_a_move_between_snapshot_and_subscription_is_not_lost(
    connect, start_node, start_redis
):
    redis = await start_redis()
    here, there = await asyncio.gather(*(start_node("--redis-url", redis.url) for _ in range(2)))
    player, spectator = await connect(here), await connect(there)
    game = await player.new_game(layout=CORNER)
    redis.client.execute_command("ACL", "SETUSER", "default", "-ssubscribe")

    assert (await spectator.ask("watch", game=game))["version"] == 0
    await player.move(game, "flag", 0, 0)
    assert redis.client.pubsub_shardnumsub(log_keys(game).spectators)[0][1] == 0
    redis.client.execute_command("ACL", "SETUSER", "default", "+ssubscribe")
    await spectator.expect("update", cells=[[0, 0, "F"]])

    # Nor is a last move whose announcement never comes.
    redis.client.execute_command("ACL", "SETUSER", "default", "-ssubscribe")
    redis.client.client_kill_filter(_type="pubsub")
    await player.move(game, "reveal", 3, 2)
    await spectator.expect("update", status="lost")
    assert spectator.rows(game) == player.rows(game)


async def test_spectators_who_come_and_go_cost_the_others_nothing(connect, node, other_node):
    player = await connect(node)
    game = await player.new_game(layout=["*" + "." * 59])
    crowd = await asyncio.gather(*(connect(where) for where in [node, other_node] * 45))
    staying, leaving, joining = crowd[::3], crowd[1::3], crowd[2::3]
    await asyncio.gather(*(wire.ask("watch", game=game) for wire in staying + leaving))

    for x, (leaver, joiner) in enumerate(zip(leaving, joining, strict=True)):
        await player.send("move", game=game, n=2 * x + 1, action="flag", x=2 * x, y=0)
        leaver.socket.transport.abort()
        await joiner.send("watch", game=game)
        await player.move(game, "flag", 2 * x + 1, 0, n=2 * x + 2)

    for wire in staying + joining:
        await wire.expect(game=game, version=60)
        assert wire.rows(game) == ["F" * 60]


async def test_a_minute_away_stops_the_players_clock_but_not_the_ranked_one(connect, empty_site):
    redis, node = empty_site
    player = await connect(node)
    game = plant_game(redis, player.player, time_ms=10_000, ago_ms=60_000, left=1)
    assert (await player.ask("watch", game=game))["status"] == "paused"
    result = (await win(player, redis, game))["result"]
    assert result["time_ms"] <= 11_000 < 70_000 <= result["elapsed_ms"]
    board = await player.ask("leaderboard", level="beginner")
    assert [row["time_ms"] for row in board["rows"]] == [result["elapsed_ms"]]


async def test_dropping_and_sending_the_winning_move_again_gives_one_result(
    connect, node, other_node, redis
):
    player = await connect(node)
    game = plant_game(redis, player.player, left=1)
    n = (await player.ask("watch", game=game))["n"] + 1
    ((x, y),) = reveals_to_win(stored_game(redis, game))
    await player.send("move", game=game, n=n, action="reveal", x=x, y=y)
    player.socket.transport.abort()

    tabs = [await connect(where, token=player.token) for where in (node, other_node) * 2]
    answers = await asyncio.gather(*(tab.move(game, "reveal", x, y, n=n) for tab in tabs))

    assert {answer["status"] for answer in answers} == {"won"}
    profile = await tabs[0].ask("profile", player=player.id)
    record = profile["levels"][0]
    assert (profile["total"], record["played"], record["won"]) == (1, 1, 1)
    assert [best["game"] for best in record["best"]] == [game]


async def test_a_hostile_name_is_the_same_plain_text_everywhere(connect, empty_site):
    redis, node = empty_site
    for wished, name in [
        ("<img src=x onerror=f()>", "<img src=x onerror=f()>"),
        ("=1+1", "=1+1"),
        ("Ann\u202egpj.exe\x1b", "Anngpj.exe"),
    ]:
        player = await connect(node, name=wished)
        game = plant_game(redis, player.player, left=1)
        await player.ask("watch", game=game)
        await win(player, redis, game)
        answers = [
            await player.ask("leaderboard", level="beginner"),
            await player.ask("profile", player=player.id),
            await player.ask("replay", game=game),
            await player.ask("new_race", level="beginner"),
            await player.ask("export"),
        ]
        for answer in answers:
            assert f'"name": {json.dumps(name)}' in json.dumps(answer), answer["type"]


async def test_a_double_click_on_join_takes_one_seat(connect, node, other_node):
    host, guest = await connect(node), await connect(node)
    tabs = guest, guest, await connect(other_node, token=guest.token)
    race = (await host.ask("new_race", level="beginner"))["race"]
    game = await host.new_game(layout=CORNER, coop=True)
    invite = host.games[game]["invite"]

    for answer in await asyncio.gather(
        *(tab.ask("join_race", race=race) for tab in tabs),
        *(tab.ask("join_game", game=game, invite=invite) for tab in tabs),
    ):
        seated = [seat.get("player") or seat["id"] for seat in answer["players"]]
        assert seated == [host.id, guest.id]
