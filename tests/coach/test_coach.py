import asyncio
from typing import get_args

import psutil
import pytest

from _livemines_core.protocol.coach import DrillPattern
from tests.support.boards import WALL, plant_game, stored_game, win
from tests.support.processes import until


async def at_the_wall(wire):
    game = await wire.new_game(layout=WALL)
    await wire.move(game, "reveal", 0, 0)
    return game


async def test_a_hint_comes_in_stages_and_does_not_trust_a_flag(node, connect):
    wire = await connect(node)
    game = await at_the_wall(wire)
    await wire.move(game, "flag", 1, 2)
    hint = await wire.ask("hint", game=game)
    assert (hint["type"], hint["game"], hint["pattern"]) == ("hint", game, "1-2-1")
    assert hint["version"] == wire.games[game]["version"]
    assert hint["probability"][1:] == [[None] * 3, [1, 0, 1], pytest.approx([1 / 3] * 3)]
    assert hint["safe"] == hint["reason"]["safe"] == hint["wrong_flags"] == [[1, 2]]
    assert hint["reason"]["numbers"] == [[0, 1], [1, 1], [2, 1]]
    assert hint["safe_exists"]
    assert hint["look"]


async def test_help_is_stored_once_and_unranks_the_win(node, other_node, connect, redis):
    wire = await connect(node)
    game = plant_game(redis, wire.player, left=1)
    await wire.ask("watch", game=game)
    first = await wire.ask("hint", game=game)
    assert stored_game(redis, game).facts.helped
    assert (await wire.ask("hint", game=game))["version"] == first["version"]
    elsewhere = await connect(other_node, token=wire.token)
    await elsewhere.ask("watch", game=game)
    result = (await win(elsewhere, redis, game))["result"]
    assert "coach" in result["unranked"]
    assert "rank" not in result


async def test_before_the_deal_the_first_click_is_safe(node, connect):
    wire = await connect(node)
    hint = await wire.ask("hint", game=await wire.new_game("beginner"))
    assert "first click is always safe" in hint["verdict"]
    assert len(hint["safe"]) == 81


async def test_no_hint_for_spectators_or_after_the_end(node, connect, redis):
    wire, stranger = await connect(node), await connect(node)
    game = await at_the_wall(wire)
    assert (await stranger.ask("hint", game=game))["code"] == "forbidden"
    assert (await wire.ask("hint", game="nothing"))["code"] == "not_found"
    await wire.move(game, "reveal", 0, 2)
    assert (await wire.ask("hint", game=game))["code"] == "game_over"
    assert not stored_game(redis, game).facts.helped


async def test_no_help_on_the_daily_board_and_no_spoiling_it(node, connect, redis):
    wire, stranger = await connect(node), await connect(node)
    game = (await wire.ask("play_daily", level="beginner"))["game"]
    assert "daily" in (await wire.ask("hint", game=game))["message"]
    await win(wire, redis, game)
    assert (await stranger.ask("review", game=game))["code"] == "forbidden"
    assert (await wire.ask("review", game=game))["verdict"] == "won"


async def test_no_hint_or_review_while_a_race_runs(node, connect, redis):
    host, guest = await connect(node), await connect(node)
    race = (await host.ask("new_race", level="beginner"))["race"]
    await guest.ask("join_race", race=race)
    await host.ask("start_race", race=race)
    game = (await host.expect("game"))["game"]
    assert "no help in a race" in (await host.ask("hint", game=game))["message"]
    await win(host, redis, game)
    for kind in ("review", "fewest_clicks"):
        assert (await host.ask(kind, game=game))["code"] == "forbidden"


async def test_a_review_waits_for_the_end_and_points_into_the_replay(node, connect):
    wire, stranger = await connect(node), await connect(node)
    game = await at_the_wall(wire)
    assert (await wire.ask("review", game=game))["code"] == "forbidden"
    await wire.ask("hint", game=game)
    await wire.move(game, "reveal", 2, 3)
    review, replay = [await stranger.ask(kind, game=game) for kind in ("review", "replay")]
    assert (review["verdict"], review["drill"]) == ("blunder", "1-2-1")
    (mark,) = review["marks"]
    assert replay["moves"][mark["move"]] == [mark["ms"], "reveal", 2, 3]


async def test_there_is_a_drill_for_every_pattern(node, connect):
    wire = await connect(node)
    for pattern in get_args(DrillPattern):
        drill = await wire.ask("drill", pattern=pattern)
        assert (drill["type"], drill["pattern"]) == ("drill", pattern)
        assert drill["answers"]


@pytest.mark.long
async def test_a_thousand_no_guess_games_in_a_row_all_work(node, connect):
    wire = await connect(node)
    for number in range(1000):
        level = "expert" if number % 100 == 0 else "beginner"
        game = await wire.new_game(level, no_guess=True)
        x, y = number % 9, number // 9 % 9
        assert [x, y, "0"] in (await wire.move(game, "reveal", x, y))["cells"]


async def test_hints_alone_clear_a_no_guess_expert_board(node, connect):
    wire = await connect(node)
    game = await wire.new_game("expert", no_guess=True)
    await wire.move(game, "reveal", 29, 0)
    while wire.games[game]["status"] == "playing":
        hint = await wire.ask("hint", game=game)
        assert hint["safe"]
        for cell in hint["safe"]:
            await wire.move(game, "reveal", *cell)
    assert wire.games[game]["status"] == "won"


async def test_a_search_that_runs_out_of_time_deals_nothing(start_node, connect, redis):
    wire = await connect(await start_node("--analysis-seconds", "0.002"))
    game = await wire.new_game(width=100, height=100, mines=1500, no_guess=True)
    error = await wire.move(game, "reveal", 0, 0)
    assert (error["code"], error["n"]) == ("unavailable", 1)
    assert "solver" in error["message"]
    assert stored_game(redis, game).facts.layout is None


async def test_a_stuck_or_crashed_coach_delays_no_move_and_unranks_nothing(
    start_node, connect, redis
):
    node = await start_node("--analysis-workers", "1", "--analysis-seconds", "120")
    wire = await connect(node)
    await wire.ask("drill", pattern="full")
    (worker,) = psutil.Process(node.process.pid).children()
    worker.suspend()
    game = await at_the_wall(wire)
    hint = asyncio.create_task(wire.ask("hint", game=game))
    await asyncio.sleep(0)

    assert (await wire.move(game, "reveal", 1, 2))["type"] == "update"
    other = await wire.new_game("expert", no_guess=True)
    assert (await wire.move(other, "reveal", 0, 0))["status"] == "playing"
    assert not hint.done()

    worker.kill()
    assert "crashed" in (await hint)["message"]
    assert not stored_game(redis, game).facts.helped
    assert (await wire.ask("hint", game=game))["type"] == "hint"

    workers = psutil.Process(node.process.pid).children()
    await node.stop()
    await until(lambda: not any(each.is_running() for each in workers), "the workers to end")


async def test_the_fewest_clicks_use_a_chord_and_wait_for_the_end(node, connect):
    wire = await connect(node)
    game = await wire.new_game(layout=["...", ".*.", "..."])
    assert (await wire.ask("fewest_clicks", game=game))["code"] == "forbidden"
    assert (await wire.move(game, "reveal", 1, 1))["result"]["bbbv"] == 8
    # Open the top, flag the mine and chord; then two more chords open the bottom row.
    assert (await wire.ask("fewest_clicks", game=game))["clicks"] == 5
