import json

import pytest

from _livemines_core.events import Event, Kind
from livemines._games.logs import log_keys
from tests.support.boards import CORNER, lose, mines_of, stored_game, win
from tests.support.processes import until


async def test_a_game_is_played_and_watched_from_another_node(connect, node, other_node, redis):
    player, spectator = await connect(node), await connect(other_node)
    game = await player.new_game("intermediate")
    assert player.games[game].items() >= {"status": "ready", "version": 0, "n": 0}.items()
    assert player.rows(game) == ["#" * 16] * 16
    await spectator.ask("watch", game=game)

    first = await player.move(game, "reveal", 8, 8)
    assert [8, 8, "0"] in first["cells"]
    assert (first["since"], first["version"], first["time_ms"]) == (0, 1, 0)
    last = await win(player, redis, game)

    assert last["mines_left"] == 0
    await spectator.expect("update", status="won")
    assert spectator.rows(game) == player.rows(game)


async def test_only_the_owner_can_move_or_pause(connect, node):
    owner, other = await connect(node), await connect(node)
    game = await owner.new_game(layout=CORNER)
    await other.ask("watch", game=game)
    refused = await other.move(game, "reveal", 0, 0)
    assert (refused["code"], refused["game"], refused["n"]) == ("forbidden", game, 1)
    assert (await other.ask("pause", game=game))["code"] == "forbidden"
    assert (await owner.ask("watch", game=game))["version"] == 0


async def test_a_resent_move_applies_once(connect, node, other_node):
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    await player.move(game, "flag", 0, 0)
    await player.move(game, "unflag", 0, 0)
    elsewhere = await connect(other_node, token=player.token)
    for wire in (player, elsewhere):
        again = await wire.move(game, "flag", 0, 0, n=1)
        assert (again["type"], again["version"], again["rows"][0]) == ("game", 2, "####")


async def test_a_move_out_of_order_is_refused_and_not_counted(connect, node):
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    await player.move(game, "flag", 0, 0)
    assert (await player.move(game, "flag", 1, 0, n=1))["code"] == "out_of_order"
    assert (await player.move(game, "flag", 1, 0, n=3))["code"] == "out_of_order"
    assert "x runs from 0 to 3" in (await player.move(game, "flag", 4, 0, n=2))["message"]
    assert (await player.move(game, "flag", 1, 0, n=2))["version"] == 2


async def test_moves_sent_without_waiting_all_land_in_order(connect, node):
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    for n in range(1, 602):
        await player.send("move", game=game, n=n, action=["unflag", "flag"][n % 2], x=0, y=0)
    await player.expect("update", n=601)
    assert [m["n"] for m in player.heard if m["type"] == "update"] == list(range(1, 602))
    assert player.rows(game)[0] == "F###"


async def test_an_ended_game_takes_no_move_but_answers_a_resent_one(connect, node):
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    await player.move(game, "reveal", 0, 0)
    assert (await player.move(game, "flag", 1, 1))["code"] == "game_over"
    assert (await player.move(game, "reveal", 0, 0, n=1))["status"] == "lost"


async def test_no_message_tells_two_boards_apart_before_the_end(connect, node, other_node):
    """Whatever leaked a hidden mine would differ between boards that show the same."""

    async def everything_heard(layout):
        player, spectator = await connect(node), await connect(other_node)
        game = await player.new_game(layout=layout, listed=False)
        await spectator.ask("watch", game=game)
        for action, x in [("reveal", 0), ("flag", 4), ("flag", 6), ("chord", 4), ("unflag", 6)]:
            update = await player.move(game, action, x, 0)
            await spectator.expect("update", version=update["version"])
        for wire in (player, spectator):
            await wire.ask("watch", game=game)
            await wire.ask("replay", game=game)
        varying = {"game", "player", "players", "token", "time_ms", "elapsed_ms"}
        heard = [m for m in player.heard + spectator.heard if m["type"] != "watchers"]
        return [{k: v for k, v in message.items() if k not in varying} for message in heard]

    assert await everything_heard(["..*.*....."]) == await everything_heard(["..*...*..."])


async def test_a_loss_shows_the_mines(connect, node, redis):
    player = await connect(node)
    game = await player.new_game("expert")
    await lose(player, redis, game)
    rows = player.rows(game)
    assert [(x, y) for y in range(16) for x in range(30) if rows[y][x] in "*!"] == mines_of(
        redis, game
    )


async def test_closing_pauses_and_the_next_click_resumes(connect, node, redis):
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    await player.move(game, "reveal", 1, 0)
    await player.close()
    await until(lambda: stored_game(redis, game).status == "paused")

    back = await connect(node, token=player.token)
    paused = await back.ask("watch", game=game)
    assert (paused["status"], paused["n"], paused["rows"][0]) == ("paused", 1, "#1##")

    async def ranked_time_ran_on():
        return (await back.ask("watch", game=game))["elapsed_ms"] > paused["time_ms"] + 100

    await until(ranked_time_ran_on)
    resumed = await back.move(game, "flag", 0, 0)
    assert (resumed["status"], resumed["time_ms"]) == ("playing", paused["time_ms"])
    result = (await win(back, redis, game))["result"]
    assert result["elapsed_ms"] > result["time_ms"] + 100


async def test_pause_is_answered_whether_or_not_the_clock_runs(connect, node):
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    assert (await player.ask("pause", game=game))["status"] == "ready"
    await player.move(game, "reveal", 1, 0)
    await player.send("pause", game=game)
    assert (await player.expect("update", status="paused"))["n"] == 1


async def test_two_tabs_stay_in_step_and_an_old_one_closing_pauses_nothing(
    connect, node, other_node, redis
):
    old = await connect(node)
    game = await old.new_game(layout=CORNER)
    await old.move(game, "reveal", 1, 0)
    new = await connect(other_node, token=old.token)
    assert (await new.ask("watch", game=game))["status"] == "playing"
    await new.move(game, "flag", 0, 0)
    await old.expect("update", n=2)
    assert old.rows(game) == new.rows(game)

    await old.close()
    await until(lambda: redis.client.pubsub_shardnumsub(log_keys(game).players)[0][1] == 1)
    await (await connect(node)).ask("watch", game=game)
    assert (await new.move(game, "flag", 3, 2))["version"] == 3


async def test_kill_9_loses_no_acknowledged_move_and_the_clock_waits(connect, start_node, redis):
    node = await start_node()
    player = await connect(node)
    game = await player.new_game("expert")
    await player.move(game, "reveal", 5, 5)
    last = await player.move(game, "flag", *mines_of(redis, game)[0])
    await node.kill()
    moved_at = stored_game(redis, game).at
    await node.start()
    await until(lambda: redis.client.time()[0] * 1000 > moved_at + 1200)

    back = await connect(node, token=player.token)
    resumed = await back.ask("watch", game=game)
    assert (resumed["rows"], resumed["n"]) == (player.rows(game), 2)
    assert (resumed["status"], resumed["time_ms"]) == ("paused", last["time_ms"] + 1000)


async def test_a_move_is_not_announced_until_redis_has_it(connect, start_node, start_redis):
    redis = await start_redis()
    node = await start_node("--redis-url", redis.url, "--redis-timeout-seconds", "1")
    player, spectator = await connect(node), await connect(node)
    game = await player.new_game(layout=CORNER)
    await spectator.ask("watch", game=game)
    redis.freeze()
    assert (await player.move(game, "reveal", 1, 0))["code"] == "unavailable"
    assert not [m for m in player.heard + spectator.heard if m["type"] == "update"]
    redis.thaw()
    await until(node.is_healthy)
    assert (await player.move(game, "reveal", 1, 0, n=1))["version"] == 1
    assert stored_game(redis, game).counts == (1,)


async def test_a_log_rewritten_to_the_same_length_is_noticed(connect, node, redis):
    """As after a failover, when the new primary took another move in place of a lost one."""
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    await player.move(game, "flag", 0, 0)
    other = Event(Kind.FLAG, stored_game(redis, game).at, 0, 3, 2)
    redis.client.lset(log_keys(game).log, -1, other.pack())
    await player.move(game, "flag", 1, 1)
    assert player.rows(game) == ["####", "#F##", "###F"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"level": "custom", "width": 5, "height": 5, "mines": 17}, "from 1 to 16"),
        ({"level": "custom", "width": 5, "height": 5, "mines": 0}, "from 1 to 16"),
        ({"level": "custom", "width": 0, "height": 5, "mines": 1}, "from 1 to 100"),
        ({"level": "custom", "width": 5, "height": 101, "mines": 1}, "from 1 to 100"),
        ({"level": "custom", "width": 3, "height": 3, "mines": 1}, "at least 10 cells"),
        ({"level": "custom", "width": 9}, "needs `width`, `height` and `mines`"),
        ({"level": "expert", "mines": 10}, "level `custom`"),
        ({"level": "beginner", "layout": ["*."]}, "level `custom`"),
        ({"level": "custom", "layout": ["*.", "."]}, "Row 2"),
        ({"level": "custom", "layout": ["*o"]}, "'o'"),
        ({"level": "custom", "layout": ["**"]}, "one safe cell"),
        ({"level": "custom", "layout": []}, "no rows"),
        ({"level": "custom", "layout": ["*."], "mines": 2}, "layout's is 1"),
        ({"level": "hard"}, "`level`"),
        ({"level": "expert", "no_gues": True}, "no field `no_gues`"),
    ],
)
async def test_a_bad_board_is_refused_with_its_cause(connect, node, fields, cause):
    error = await (await connect(node)).ask("new_game", **fields)
    assert error["code"] == "bad_message"
    assert cause in error["message"]


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        ("{", "Invalid JSON"),
        ("[]", "object"),
        ("{}", "no `type`"),
        (b"{}", "text frames"),
        ('{"type": "dig"}', "'dig'"),
        ('{"type": "watch"}', "`game`: Field required"),
        ('{"type": "hello", "protocol": 1}', "already"),
        ('{"type": "move", "game": "g", "n": "1", "action": "flag", "x": 0, "y": 0}', "`n`"),
        ('{"type": "move", "game": "g", "n": 1, "action": "flag", "x": true, "y": 0}', "`x`"),
    ],
)
async def test_a_bad_frame_is_named_and_the_connection_lives(connect, node, frame, cause):
    wire = await connect(node)
    await wire.socket.send(frame)
    assert cause in (await wire.expect("error", code="bad_message"))["message"]
    assert (await wire.ask("watch", game="nothing"))["code"] == "not_found"


async def test_every_recorded_game_ends_on_its_recorded_board(connect, node, corpus):
    player = await connect(node)
    recordings = [json.loads(line) for line in (corpus / "games.jsonl").read_text().splitlines()]
    assert recordings
    for recorded in recordings:
        game = await player.new_game(layout=recorded["layout"])
        for n, (_, action, x, y) in enumerate(recorded["moves"], 1):
            await player.send("move", game=game, n=n, action=action, x=x, y=y)
        last = await player.expect("update", game=game, n=len(recorded["moves"]))

        assert last["status"] == recorded["outcome"], recorded["source"]
        undrawn = (
            str.maketrans("x*!", "F##") if last["status"] == "lost" else str.maketrans("F", "#")
        )
        final = recorded["final"]
        if last["status"] == "won":
            final = [row.translate(undrawn) for row in final]
        assert [row.translate(undrawn) for row in player.rows(game)] == final, recorded["source"]
        replay = await player.ask("replay", game=game)
        for figure in ("bbbv", "openings", "islands", "layout"):
            assert replay[figure] == recorded[figure], recorded["source"]
        assert [move[1:] for move in replay["moves"]] == [move[1:] for move in recorded["moves"]]
        assert last["result"]["clicks"] == len(recorded["moves"])
