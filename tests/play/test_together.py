"""Co-op, the daily board, the lobby, spectators and replays."""

import asyncio
from base64 import b64decode

from livemines._games.logs import log_keys
from livemines._redis.ids import derived_id
from tests.support.boards import lose, mines_of, stored_game, win
from tests.support.processes import until

WIDE = ["*" + "." * 29, ".*" * 15, "*." * 15]


async def coop(host, *guests):
    game = await host.new_game(layout=WIDE, coop=True)
    for guest in guests:
        await guest.ask("join_game", game=game, invite=host.games[game]["invite"])
    return game


async def test_simultaneous_coop_moves_all_land_in_one_order(connect, node, other_node):
    team = [await connect(where) for where in (node, other_node, other_node)]
    game = await coop(*team)

    async def flag_a_row(y, wire):
        for x in range(30):
            await wire.send("move", game=game, n=x + 1, action="flag", x=x, y=y)

    await asyncio.gather(*(flag_a_row(y, wire) for y, wire in enumerate(team)))
    await until(lambda: all(wire.games[game]["version"] == 92 for wire in team))
    assert [wire.rows(game) for wire in team] == [["F" * 30] * 3] * 3
    await team[1].move(game, "unflag", 0, 0)
    await team[1].move(game, "reveal", 0, 0)
    replay = await team[0].ask("replay", game=game)
    assert [person["id"] for person in replay["players"]] == [wire.id for wire in team]
    assert replay["seats"] == [y for *_, y in replay["moves"][:-2]] + [1, 1]


async def test_a_team_meets_on_its_next_board_and_a_latecomer_catches_up(
    connect, node, other_node, redis
):
    host, guest, late, stranger = [await connect(it) for it in (node, other_node, node, node)]
    game = await host.new_game("beginner", coop=True)
    for wire in (guest, late):
        await wire.ask("join_game", game=game, invite=host.games[game]["invite"])
    assert "has ended" in (await host.ask("next_game", game=game))["message"]
    await lose(host, redis, game)
    assert (await guest.ask("next_game", game=game, begin=False))["code"] == "not_found"
    assert (await stranger.ask("next_game", game=game))["code"] == "forbidden"

    both = await asyncio.gather(*(wire.ask("next_game", game=game) for wire in (host, guest)))
    (second,) = {answer["game"] for answer in both}
    assert {(answer["seat"], answer["level"]) for answer in both} == {
        (0, "beginner"),
        (1, "beginner"),
    }
    await lose(guest, redis, second)
    third = (await host.ask("next_game", game=second))["game"]
    assert (await late.ask("next_game", game=game))["game"] == third not in (game, second)


async def test_only_the_invited_get_a_seat_and_only_eight_of_them(connect, node):
    host, *guests, late = [await connect(node) for _ in range(10)]
    game = await coop(host, *guests, guests[0])
    assert "invite" not in await late.ask("watch", game=game)
    assert (await late.move(game, "flag", 0, 0))["code"] == "forbidden"
    assert "invitation" in (await late.ask("join_game", game=game, invite="é"))["message"]
    assert (
        "full"
        in (await late.ask("join_game", game=game, invite=host.games[game]["invite"]))["message"]
    )


async def test_a_coop_clock_stops_only_when_everyone_has_left(connect, node, other_node, redis):
    host, guest = await connect(node), await connect(other_node)
    game = await coop(host, guest)
    await host.move(game, "reveal", 1, 0)
    assert (await host.ask("pause", game=game))["status"] == "playing"
    await host.close()
    await until(lambda: redis.client.pubsub_shardnumsub(log_keys(game).players)[0][1] == 1)
    assert (await guest.ask("watch", game=game))["status"] == "playing"
    await guest.close()
    await until(lambda: stored_game(redis, game).status == "paused")


async def test_the_daily_board_is_shared_single_and_hidden_until_finished(
    connect, node, other_node, redis
):
    early, late = await connect(node, bot=True), await connect(other_node)
    first = await early.ask("play_daily", level="intermediate")
    assert (first["status"], first["no_guess"]) == ("playing", True)
    assert (await win(early, redis, first["game"]))["result"]["rank"] >= 1
    assert (await early.ask("play_daily", level="intermediate"))["status"] == "won"
    retried = (await early.ask("retry", game=first["game"]))["game"]

    second = await late.ask("play_daily", level="intermediate")
    assert second["rows"] == first["rows"]
    assert mines_of(redis, second["game"]) == mines_of(redis, first["game"])
    for kind, game in [("watch", first["game"]), ("replay", first["game"]), ("watch", retried)]:
        assert (await late.ask(kind, game=game))["code"] == "forbidden"
    board = await late.ask("leaderboard", level="intermediate", period="daily", bots=True)
    assert "bbbv" not in next(row for row in board["rows"] if row["player"] == early.id)
    assert "bbbv" not in (await late.ask("profile", player=early.id))["history"][0]
    assert "you" not in await early.ask(
        "leaderboard", level="intermediate", bots=True, no_guess=True
    )

    await lose(late, redis, second["game"])
    assert (await late.ask("replay", game=first["game"]))["status"] == "won"
    assert [level.get("status") for level in (await late.ask("daily"))["levels"]] == [
        None,
        "lost",
        None,
    ]


async def test_a_stranger_cannot_work_out_the_id_of_an_unlisted_daily_game(connect, node, redis):
    shy, stranger = await connect(node), await connect(node)
    for wire in (shy, stranger):
        game = (await wire.ask("play_daily", level="beginner", listed=False))["game"]
        await lose(wire, redis, game)
    day = stored_game(redis, game).facts.header.day
    guessed = derived_id("daily", day, "beginner", shy.id)
    assert (await stranger.ask("replay", game=guessed))["code"] == "not_found"
    boards = (await stranger.ask("daily_calendar", month=day[:7]))["boards"]
    assert [it["game"] for it in boards if "game" in it] == [game]


async def test_the_lobby_lists_games_in_play_unless_they_opt_out(connect, empty_site):
    redis, node = empty_site
    player, shy = await connect(node, name="Ann"), await connect(node)
    game, hidden = await player.new_game("expert"), await shy.new_game("expert", listed=False)
    assert (await shy.ask("live"))["games"] == []
    await player.move(game, "reveal", 4, 4)
    await shy.move(hidden, "reveal", 4, 4)
    (listed,) = (await shy.ask("live"))["games"]
    assert (listed["game"], listed["level"], listed["name"]) == (game, "expert", "Ann")
    assert 0 < listed["progress"] < 1
    await lose(player, redis, game)
    assert (await shy.ask("live"))["games"] == []


async def test_a_follower_hears_of_each_listed_game(connect, node, other_node):
    player, fan = await connect(node), await connect(other_node)
    assert "game" not in await fan.ask("follow", player=player.id)
    hidden = await player.new_game("beginner", listed=False)
    for _ in range(2):
        await fan.expect("playing", game=await player.new_game("beginner"))
    assert hidden not in [message.get("game") for message in fan.heard]


async def test_a_player_sees_how_many_watch_from_all_nodes(connect, node, other_node):
    player = await connect(node)
    game = await player.new_game(layout=WIDE)
    near, far, thumbnail = await connect(node), await connect(other_node), await connect(node)
    for wire in (near, far, thumbnail):
        await wire.ask("watch", game=game, preview=wire is thumbnail)
    await player.expect("watchers", count=2)
    await player.move(game, "flag", 7, 1)
    assert (await thumbnail.expect("update"))["last"] == [7, 1]
    await far.close()
    await near.send("unwatch", game=game)
    await player.expect("watchers", count=0)
    assert max(m["count"] for m in player.heard if m["type"] == "watchers") == 2


async def test_a_replay_can_be_redrawn_exported_and_retried(connect, node, redis):
    player, viewer = await connect(node, bot=True), await connect(node)
    game = await player.new_game("intermediate")
    await player.move(game, "reveal", 4, 4)
    assert (await viewer.ask("replay", game=game))["code"] == "forbidden"
    opening = player.rows(game)
    await lose(player, redis, game)

    replay = await viewer.ask("replay", game=game)
    board = [list(row) for row in replay["start"]]
    for x, y, character in (cell for frame in replay["frames"] for cell in frame):
        board[y][x] = character
    assert ["".join(row) for row in board] == player.rows(game)
    assert b64decode(replay["mbf"])[:4] == bytes([16, 16, 0, 40])

    for kind, fields in [
        ("import_board", {"mbf": replay["mbf"]}),
        ("import_board", {"text": "\r\n".join(replay["layout"])}),
        ("retry", {"game": game}),
    ]:
        again = await player.ask(kind, **fields)
        assert mines_of(redis, again["game"]) == mines_of(redis, game)
    assert (again["rows"], again["status"]) == (opening, "ready")
    assert "known beforehand" in (await win(player, redis, again["game"]))["result"]["unranked"]
    assert "base64" in (await player.ask("import_board", mbf="é!"))["message"]


async def test_the_daily_clock_never_waits(connect, node):
    wire = await connect(node)
    game = (await wire.ask("play_daily", level="beginner"))["game"]
    assert (await wire.ask("pause", game=game))["status"] == "playing"
