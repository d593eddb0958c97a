import asyncio
import re
import sys
from itertools import pairwise

import pytest

from livemines._players.activity import whereabouts_key
from tests.support.boards import lose, stored_game
from tests.support.processes import run, until


async def run_bot(*flags, **env):
    done = await run(sys.executable, "-m", "livemines", "bot", *flags, env=env)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.slow
async def test_the_command_plays_and_stays_the_same_bot(node, redis, tmp_path):
    file = tmp_path / "token"
    flags = node.url, "--no-guess", "--pace", "500", "--games", "2", "--token-file", str(file)
    outputs = [(await run_bot(*flags))[1] for _ in range(2)]
    games = [stored_game(redis, game) for game in re.findall(r"Game (\w+)", "".join(outputs))]
    assert [game.status for game in games] == ["won"] * 4, outputs
    assert len({game.facts.header.owner for game in games}) == 1
    assert all(game.facts.header.bot and not game.facts.helped for game in games)
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.slow
async def test_the_command_plays_with_a_users_function_and_names_its_fault(node, redis, tmp_path):
    (file := tmp_path / "mine.py").write_text(
        "def first(rows, mines):\n    return divmod(''.join(rows).index('#'), 9)[::-1]\n"
        "def stuck(rows, mines):\n    return 0, 0\n"
    )
    flags = node.url, "--level", "beginner", "--pace", "500", "--games", "1", "--solver"
    _, output = await run_bot(*flags, f"{file}:first")
    game = stored_game(redis, re.search(r"Game (\w+)", output)[1])
    assert game.ended
    assert game.opened & 1
    code, output = await run_bot(*flags, f"{file}:stuck")
    assert code == 1
    assert re.search(
        r"returned \(0, 0\), which is not covered.*game \w+.*mines: 10\n0", output, re.S
    )


async def test_the_command_does_not_play_as_a_person(node, connect):
    person = await connect(node)
    code, output = await run_bot(node.url, "--games", "1", LIVEMINES_TOKEN=person.token)
    assert code == 1
    assert "person's" in output


async def test_the_command_joins_a_race_by_its_link(node, connect):
    host = await connect(node)
    race = (await host.ask("new_race", level="beginner", no_guess=True))["race"]
    link = f"{node.url}/#/race/{race}"
    bot = asyncio.create_task(run_bot("--race", link, "--pace", "500", "--games", "1"))
    await host.expect("race", where=lambda state: len(state["players"]) == 2)
    await host.ask("start_race", race=race)
    assert "Won 1 of 1" in (await bot)[1]


async def test_a_seated_bot_keeps_its_pace_on_two_nodes_and_outlives_one(
    start_node, other_node, connect, redis
):
    doomed = await start_node("--race-countdown-seconds", "0.1")
    host = await connect(doomed)
    race = (await host.ask("new_race", level="intermediate", no_guess=True))["race"]
    assert (await host.ask("add_bot", race=race, pace=10))["players"][1]["bot"]
    await host.ask("start_race", race=race)
    own, game = (seat["game"] for seat in (await host.expect("race", status="running"))["players"])
    await until(lambda: stored_game(redis, game).version >= 2, "the first node to play")
    moved = await connect(other_node, token=host.token)
    await moved.ask("join_race", race=race)
    await until(lambda: stored_game(redis, game).version >= 7, "both nodes to play")
    await doomed.kill()
    before = stored_game(redis, game).version
    await until(lambda: stored_game(redis, game).version >= before + 3, "the other to go on")

    await moved.ask("remove_seat", race=race, player=stored_game(redis, game).facts.header.owner)
    await lose(moved, redis, own)
    await moved.expect("race", status="finished")
    replay = await moved.ask("replay", game=game)
    assert all(later[0] - earlier[0] >= 100 for earlier, later in pairwise(replay["moves"]))
    assert all(replay["frames"])


async def test_demo_bots_fill_the_lobby_and_are_the_same_after_a_restart(
    start_redis, start_node, connect
):
    redis = await start_redis()
    node = await start_node("--redis-url", redis.url, "--demo-bots", "2")

    async def playing(wire):
        games = (await wire.ask("live"))["games"]
        await asyncio.sleep(0.1)
        return len({game["player"] for game in games}) == 2 and games

    wire = await connect(node)
    games = await until(lambda: playing(wire), "two bots in the lobby")
    assert {(game["name"], game["bot"]) for game in games} == {
        ("Demo Bot 1", True),
        ("Demo Bot 2", True),
    }
    await node.kill()
    bot = games[0]["player"]
    key = whereabouts_key(bot)

    def latest():
        game = redis.client.hget(key, "playing").decode()
        return game, stored_game(redis, game).version

    before = latest()
    await node.start()
    await until(lambda: latest() != before, "the same bot to play on")
