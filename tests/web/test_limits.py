"""Each limit refuses with its cause, and spares everyone else.

Rates are set so low that nothing refills during a test, however slow the machine is.
"""

import asyncio
import json
import select
import socket
from functools import partial

from livemines._settings import Settings
from tests.support.boards import CORNER, stored_game, win
from tests.support.processes import until
from tests.support.wire import Wire

NEVER = 0.001


def assert_limited(answer, cause):
    assert answer.get("code") == "rate_limited", answer
    assert cause in answer["message"]
    assert answer["retry_ms"] > 0


def sent_by(address):
    return {"X-Forwarded-For": address}


async def say_hello(connect, node, **options):
    return await (await connect(node, hello=False, **options)).ask("hello", protocol=1)


async def test_a_frame_over_the_limit_closes_its_socket(connect, node):
    wire, most = await connect(node), Settings().frame_bytes
    await wire.socket.send(json.dumps({"type": "ping"}).ljust(most))
    await wire.expect("pong")
    await wire.socket.send(" " * (most + 1))
    assert await wire.closed() == 1009
    assert str(most) in wire.socket.close_reason


async def test_a_person_gets_a_burst_of_moves_and_a_bot_more(connect, start_node, redis):
    node = await start_node("--moves-per-second", NEVER)
    person, bot, burst = await connect(node), await connect(node, bot=True), Settings().move_burst
    game, bots_game = await person.new_game(layout=CORNER), await bot.new_game(layout=CORNER)
    for _ in range(burst):
        assert (await person.move(game, "flag", 0, 0))["type"] == "update"
    assert_limited(refusal := await person.move(game, "flag", 1, 0), "moves")
    assert (refusal["game"], refusal["n"]) == (game, burst + 1)
    assert stored_game(redis, game).version == burst
    for _ in range(2 * burst):
        assert (await bot.move(bots_game, "flag", 0, 0))["type"] == "update"


async def test_a_refused_move_is_taken_after_the_wait_that_it_names(connect, start_node):
    bot = await connect(await start_node("--bot-moves-per-second", 2), bot=True)
    game = await bot.new_game(layout=CORNER)
    for _ in range(100):
        if (answer := await bot.move(game, "flag", 0, 0))["type"] == "error":
            break
    assert_limited(answer, "moves")
    await asyncio.sleep(answer["retry_ms"] / 1000)
    assert (await bot.move(game, "flag", 0, 0))["n"] == answer["n"]


async def test_other_requests_have_a_limit_that_spares_moves(connect, start_node):
    player = await connect(await start_node("--requests-per-second", 0.3))
    game = await player.new_game(layout=CORNER)
    answers = [await player.ask("ping") for _ in range(20)]
    assert answers[0]["type"] == "pong"
    assert_limited(next(answer for answer in answers if answer["type"] == "error"), "requests")
    assert (await player.move(game, "flag", 0, 0))["type"] == "update"


async def test_new_games_are_limited_for_each_player_over_all_their_tabs(connect, start_node):
    node = await start_node("--games-per-minute", NEVER)
    player = await connect(node)
    game = await player.new_game("beginner")
    tab = await connect(node, token=player.token)
    for kind, fields in [
        ("new_game", {"level": "beginner"}),
        ("new_race", {"level": "beginner"}),
        ("import_board", {"text": "*."}),
        ("retry", {"game": game}),
    ]:
        assert_limited(await tab.ask(kind, **fields), "new games")
    await (await connect(node)).new_game("beginner")


async def test_new_guests_are_limited_but_known_ones_come_back(connect, start_node):
    node = await start_node("--guests-per-hour", 2)
    first, _ = await connect(node), await connect(node)
    assert_limited(await say_hello(connect, node), "new guests")
    # No proxy is trusted, so the header is only the client's word.
    assert_limited(await say_hello(connect, node, headers=sent_by("192.0.2.1")), "new guests")
    await connect(node, token=first.token)


async def test_a_hello_that_fails_uses_up_no_guest(connect, start_node, start_redis):
    redis = await start_redis()
    node = await start_node("--redis-url", redis.url, "--guests-per-hour", 1)
    redis.client.config_set("maxmemory", 1)
    for _ in range(3):
        assert (await say_hello(connect, node))["code"] == "unavailable"
    redis.client.config_set("maxmemory", 0)
    await connect(node)
    assert_limited(await say_hello(connect, node), "new guests")


async def test_connections_are_counted_by_the_address_that_a_trusted_proxy_gives(
    connect, start_node
):
    node = await start_node("--connections-per-address", 2, "--trusted-proxies", "127.0.0.1")
    first, _ = [await connect(node, headers=sent_by("192.0.2.1")) for _ in range(2)]
    third = await connect(node, hello=False, headers=sent_by("192.0.2.99, 192.0.2.1"))
    assert_limited(await third.expect("error"), "already has 2 connections")
    assert await third.closed() == 1013
    await connect(node, headers=sent_by("192.0.2.2"))

    await first.close()
    await node.reaches("livemines_connections", 2)
    await connect(node, headers=sent_by("192.0.2.1"))


async def test_rate_limits_off_lifts_rates_and_nothing_else(connect, start_node):
    rates = "moves-per-second", "requests-per-second", "games-per-minute", "guests-per-hour"
    node = await start_node(
        *(f"--{rate}={NEVER}" for rate in rates),
        *("--move-burst=1", "--connections-per-address=1", "--events-per-game=2"),
        "--rate-limits=off",
    )
    _, player = await connect(node), await connect(node)
    _, game = await player.new_game("expert"), await player.new_game(layout=CORNER)
    answers = [await player.move(game, "flag", x, 0) for x in range(3)]
    assert [answer.get("code") for answer in answers] == [None, None, "forbidden"]
    assert "at most 2 events" in answers[2]["message"]
    assert (await player.ask("watch", game=game))["rows"][0] == "FF##"


async def test_following_one_game_too_many_drops_the_oldest(connect, start_node):
    node = await start_node("--games-per-connection", 2)
    player, spectator = await connect(node), await connect(node)
    games = [await player.new_game(layout=CORNER) for _ in range(3)]
    for game in games:
        await spectator.ask("watch", game=game)
    for game in games:
        await player.move(game, "flag", 0, 0)
    await spectator.expect("update", game=games[2])
    assert [spectator.games[game]["version"] for game in games] == [0, 1, 1]


async def test_a_socket_that_never_says_hello_is_closed(connect, start_node):
    node = await start_node("--hello-seconds", 3)
    greeted, silent = await connect(node), await connect(node, hello=False)
    reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
    assert await silent.closed() == 1008
    assert "`hello`" in silent.socket.close_reason
    assert await reader.read() == b""
    writer.close()
    assert (await greeted.ask("ping"))["type"] == "pong"


async def test_a_classroom_behind_one_address_plays_under_the_default_limits(
    connect, start_node, redis
):
    node = await start_node()
    teacher = await connect(node)
    lesson = await teacher.new_game(layout=CORNER)

    async def pupil():
        player = await connect(node)
        second_tab = await connect(node, token=player.token)
        await second_tab.ask("watch", game=lesson)
        for _ in range(3):
            game = await player.new_game(layout=CORNER)
        await win(player, redis, game)
        await player.ask("leaderboard", level="beginner")
        return player, second_tab

    pupils = await asyncio.gather(*(pupil() for _ in range(60)))
    await teacher.move(lesson, "flag", 0, 0)
    for player, second_tab in pupils:
        await second_tab.expect("update", game=lesson)
        assert not [m for m in player.heard + second_tab.heard if m["type"] == "error"]


async def test_a_spectator_that_stops_reading_is_cut_off_and_holds_up_nobody(connect, start_node):
    node = await start_node("--rate-limits", "off")
    player, reader, stalled = [await connect(node) for _ in range(3)]
    stalled.socket.transport.pause_reading()
    wide_open = ["*" + "." * 99] + ["." * 100] * 99

    # The kernel takes some megabytes before the node has to hold any.
    for _ in range(15):
        games = [await player.new_game(layout=wide_open) for _ in range(16)]
        for game in games:
            await stalled.send("watch", game=game)
            await reader.ask("watch", game=game)
        await player.expect("watchers", game=games[-1], count=2)
        for game in games:
            assert (await player.move(game, "reveal", 99, 99))["status"] == "won"
            await reader.expect("update", game=game, status="won")
        if await node.metric("livemines_refusals_total", code="slow_reader"):
            break
    await node.reaches("livemines_connections", 2)
    stalled.socket.transport.resume_reading()
    assert await stalled.closed() == 1006


async def test_a_large_answer_on_a_slow_link_gets_nobody_cut_off(connect, start_node, cleanup):
    node = await start_node("--send-buffer-bytes", 32_768)
    other = await connect(node)
    won = await other.new_game(layout=["*" + "." * 99] + ["." * 100] * 99)
    await other.move(won, "reveal", 99, 99)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", node.port))
    peek = partial(narrow.recv, 4096, socket.MSG_PEEK)
    slow = await (await Wire.open(node.ws_url, sock=narrow)).hello()
    cleanup(slow.close)
    game = await slow.new_game(layout=CORNER)
    await other.ask("watch", game=game)
    await slow.expect("watchers", count=1)

    slow.socket.transport.pause_reading()
    await slow.send("replay", game=won)
    await until(lambda: select.select([narrow], [], [], 0)[0] and b"replay" in peek())
    await slow.send("move", game=game, n=1, action="flag", x=0, y=0)
    await other.expect("update", game=game)
    slow.socket.transport.resume_reading()
    await slow.expect("replay", game=won)
    await slow.expect("update", game=game)
