import asyncio
import re
import sys

import pytest

from livemines._games.logs import log_keys
from livemines.client import ServerError, connect
from tests.support.boards import WALL, mines_of, reveals_to_win, stored_game
from tests.support.processes import free_port, output_of, until
from tests.support.programs import ROOT


async def test_the_bot_in_the_docs_plays_a_game(node, redis):
    page = (ROOT / "docs/bots.md").read_text()
    code = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[-1]
    status, _, game = (await output_of(sys.executable, "-c", code, node.url)).split()
    stored = stored_game(redis, game)
    assert (stored.status, stored.ended, stored.facts.header.bot) == (status, True, True)


async def test_links_do_as_well_as_ids(node):
    async with connect(node.url) as host, connect(node.url) as guest:
        game, race = await host.new_game("beginner"), await host.new_race("beginner")
        for path in ("/watch/{}", "/replay/{}/?t=3", "/#/watch/{}?t=3", "/join/{}#invite"):
            assert (await guest.watch(node.url + path.format(game.id))).id == game.id
        assert (await guest.join_race(f" {node.url}/race/{race.id}\n")).id == race.id


async def test_a_game_follows_every_kind_of_move(node):
    async with connect(node.url) as client:
        game = await client.new_game("custom", layout=WALL)
        await game.reveal(0, 0)
        assert (await game.hint()).safe == [(1, 2)]
        await asyncio.gather(game.flag(0, 2), game.flag(0, 3), game.unflag(0, 3), game.chord(0, 1))
        assert (game.rows, game.mines_left) == (["000", "121", "F3#", "###"], 2)
        with pytest.raises(ServerError, match="off the board") as error:
            await game.reveal(9, 9)
        assert error.value.code == "bad_message"
        assert await game.reveal(2, 2)
        assert (game.status, await game.reveal(0, 3)) == ("lost", False)


async def test_a_request_with_no_direct_answer_returns_once_it_is_handled(node):
    async with connect(node.url) as client:
        game = await client.new_game("custom", layout=WALL)
        await game.reveal(0, 0)
        assert await client.request("pause", game=game.id) == {}
        assert game.status == "paused"
        assert await client.request("unwatch", game=game.id) == {}
        with pytest.raises(ServerError, match="`game`"):
            await client.request("pause")


async def test_a_move_by_request_waits_for_its_outcome(node):
    async with connect(node.url) as client:
        game = await client.new_game("beginner", no_guess=True)
        move = {"game": game.id, "action": "reveal", "x": 4, "y": 4}
        with pytest.raises(ServerError, match="next move is 1"):
            await client.request("move", n=2, **move)
        assert await client.request("move", n=1, **move) == {}
        assert game.status != "ready"


async def test_a_move_whose_answer_was_lost_is_made_once(node, redis, start_proxy):
    proxy = await start_proxy(node.port)
    async with connect(proxy.url) as client:
        game = await client.new_game("custom", layout=WALL)
        proxy.dropping_replies = True
        move = asyncio.create_task(game.reveal(0, 0))
        await until(lambda: stored_game(redis, game.id).counts == (1,))
        proxy.cut()
        proxy.dropping_replies = False
        assert await move
        assert await game.reveal(1, 2)
        assert game.rows[1:3] == ["121", "#3#"]
        assert stored_game(redis, game.id).counts == (2,)


async def test_it_outlasts_a_killed_server_and_waits_out_rate_limits(start_node, redis):
    node = await start_node("--bot-moves-per-second", "5")
    async with connect(node.url) as client, connect(node.url, patience=0.1) as impatient:
        game, player = await client.new_game("custom", layout=WALL), client.player
        await node.kill()
        move = asyncio.create_task(game.reveal(0, 0))
        with pytest.raises(ConnectionError, match="Cannot reach"):
            await impatient.new_game()
        await node.start()
        assert await move
        for _ in range(14):
            assert await game.flag(0, 2)
        assert (client.player, stored_game(redis, game.id).counts) == (player, (15,))


async def test_a_move_that_the_server_has_lost_takes_the_older_board(node, redis):
    async with connect(node.url) as client:
        game = await client.new_game("custom", layout=WALL)
        await game.reveal(0, 0)
        await game.reveal(1, 2)
        redis.client.rpop(log_keys(game.id).log)
        assert not await game.flag(0, 2)
        assert game.rows[2] == "###"
        assert await game.reveal(1, 2)


async def test_a_wrong_address_or_token_fails_at_once(node):
    for url, token, error in (
        (f"127.0.0.1:{free_port()}", None, ConnectionError),
        ("ftp://127.0.0.1", None, ValueError),
        (node.url, "unknown", ServerError),
    ):
        with pytest.raises(error):
            async with connect(url, token=token):
                pass


async def test_two_clients_race_and_one_reconnects(node, redis, start_proxy):
    proxy = await start_proxy(node.port)
    async with connect(node.ws_url) as host, connect(proxy.url) as guest:
        hosted = await host.new_race("beginner")
        races = hosted, await guest.join_race(hosted.id)
        proxy.cut()
        await hosted.start()
        winner, loser = [await race.next_game() for race in races]
        for cell in reveals_to_win(stored_game(redis, winner.id)):
            await winner.reveal(*cell)
        await loser.reveal(*mines_of(redis, loser.id)[0])
        for race in races:
            await race.finished()
            assert [racer.place for racer in race.players] == [1, 2]
