import asyncio

import psutil

from tests.support.boards import lose, stored_game, win
from tests.support.processes import until
from tests.support.races import start
from tests.support.stalls import stalls_in


def stalls(redis, game, first):
    return len(stalls_in(stored_game(redis, game).facts.layout.rows(), first))


async def test_hard_boards_are_dealt_alone_to_a_team_and_to_a_race(node, connect, redis):
    wire, rival = await connect(node), await connect(node)
    game = await wire.new_game("intermediate", hard=True)
    assert (wire.games[game]["no_guess"], wire.games[game]["hard"]) == (True, True)
    await win(wire, redis, game)
    assert stalls(redis, game, (4, 4)) >= 2
    assert (await wire.ask("replay", game=game))["hard"]

    first = await wire.new_game("beginner", hard=True, coop=True)
    await lose(wire, redis, first)
    second = (await wire.ask("next_game", game=first))["game"]
    await lose(wire, redis, second)
    assert min(stalls(redis, it, (4, 4)) for it in (first, second)) >= 1
    assert wire.rows(first) != wire.rows(second)

    race = (await wire.ask("new_race", level="beginner", hard=True))["race"]
    assert (await rival.ask("join_race", race=race))["hard"]
    ours, theirs = await start(wire, race, rival)
    assert rival.games[theirs]["hard"]
    assert stalls(redis, ours, stored_game(redis, ours).facts.header.start) >= 1

    error = await wire.ask("new_game", level="custom", width=9, height=9, mines=10, hard=True)
    assert (error["code"], "`hard`" in error["message"]) == ("bad_message", True)


async def test_a_crowd_is_told_busy_and_holds_up_no_other_board(start_node, connect, redis):
    node = await start_node("--analysis-workers", "1", "--analysis-seconds", "120")
    crowd = [await connect(node) for _ in range(7)]
    games = [await wire.new_game("beginner", hard=True) for wire in crowd]
    await crowd.pop().move(games.pop(), "reveal", 4, 4)
    (worker,) = psutil.Process(node.process.pid).children()
    worker.suspend()
    clicks = [
        asyncio.create_task(wire.move(game, "reveal", 4, 4))
        for wire, game in zip(crowd, games, strict=True)
    ]
    try:
        await until(lambda: any(click.done() for click in clicks))
        (late,) = (at for at, click in enumerate(clicks) if click.done())
        error = clicks[late].result()
        assert (error["code"], "busy" in error["message"]) == ("unavailable", True)
        assert error["retry_ms"]
        assert stored_game(redis, games[late]).facts.layout is None
        other = await connect(node)
        easier = await other.new_game("expert", no_guess=True)
        assert (await other.move(easier, "reveal", 0, 0))["status"] == "playing"
    finally:
        worker.resume()
    await asyncio.gather(*clicks)
    await crowd[late].move(games[late], "reveal", 4, 4, n=1)
    assert all(stalls(redis, game, (4, 4)) for game in games)
