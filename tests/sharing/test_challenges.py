import asyncio
import json

from _livemines_core.events import Event, Kind, unpack_event
from livemines._games.logs import log_keys
from tests.support.archives import sql
from tests.support.boards import (
    lose,
    mines_of,
    plant_game,
    plant_win,
    reveals_to_win,
    stored_game,
    win,
)
from tests.support.processes import until


async def test_friends_play_a_hidden_board_and_then_all_compare(node, other_node, redis, connect):
    ann, bob, cat = await connect(node), await connect(other_node), await connect(node)
    won = (await plant_win(ann, redis, time_ms=30_000))["game"]
    made, again = await asyncio.gather(
        *(ann.ask("new_board_challenge", game=won) for _ in range(2))
    )
    challenge = made["challenge"]
    assert again["challenge"] == challenge
    assert (await ann.ask("play_board_challenge", challenge=challenge))["code"] == "forbidden"

    offer = await bob.ask("board_challenge", challenge=challenge)
    assert (len(offer["pace"]), offer["pace"][0], offer["attempts"]) == (100, 0, [])
    game = (await bob.ask("play_board_challenge", challenge=challenge))["game"]
    played, original = stored_game(redis, game), stored_game(redis, won)
    assert played.facts.layout.mines == original.facts.layout.mines
    assert offer["challenger"]["time_ms"] == offer["pace"][-1] == 30_000
    assert (await bob.ask("unfinished"))["games"][0]["challenge"] == challenge
    for request in ("replay", "watch", "retry"):
        assert (await bob.ask(request, game=challenge))["code"] == "not_found"
    await bob.ask("board_challenges")
    await bob.ask("board_challenge", challenge=challenge)
    await bob.ask("export")
    assert won not in json.dumps(bob.heard)

    await lose(bob, redis, game)
    assert (await bob.ask("play_board_challenge", challenge=challenge))["status"] == "lost"
    assert (await bob.ask("board_challenge", challenge=challenge))["challenger"]["game"] == won
    assert (await cat.ask("board_challenge", challenge=challenge))["attempts"][0][
        "status"
    ] == "lost"
    await cat.ask("profile", player=bob.id)
    assert game not in json.dumps(cat.heard)
    cats = (await cat.ask("play_board_challenge", challenge=challenge))["game"]
    await win(cat, redis, cats)

    elsewhere = await connect(other_node, token=ann.token)
    [listed] = (await elsewhere.ask("board_challenges"))["challenges"]
    assert (listed["challenge"], listed["attempts"]) == (challenge, 2)

    async def attempts():
        answer = await elsewhere.ask("board_challenge", challenge=challenge)
        return [(it["player"]["id"], it["game"]) for it in answer["attempts"]]

    assert await attempts() == [(cat.id, cats), (bob.id, game)]
    await bob.ask("delete_player")
    assert await attempts() == [(cat.id, cats)]
    assert (await ann.ask("export"))["challenges"] == [listed | {"attempts": 1}]
    await ann.ask("delete_player")
    assert (await cat.ask("board_challenge", challenge=challenge))["code"] == "not_found"
    assert (await cat.ask("board_challenges"))["challenges"] == []
    for table, column in ("given_boards", "id"), ("attempts", "board"):
        query = f"SELECT 1 FROM {table} WHERE {column} = 'challenge:{challenge}'"
        assert await sql(redis.database_url, query) == []
    assert (await (await connect(node)).ask("replay", game=cats))["type"] == "replay"


async def test_a_pause_gains_neither_side_any_time(node, redis, connect):
    ann, bob = await connect(node), await connect(node)
    won = plant_game(redis, ann.player, ago_ms=60_000, left=1)
    pause = Event(Kind.PAUSE, stored_game(redis, won).at)
    redis.client.rpush(log_keys(won).log, pause.pack())
    await ann.ask("watch", game=won)
    assert (await win(ann, redis, won))["time_ms"] < 30_000
    made = await ann.ask("new_board_challenge", game=won)
    assert made["challenger"]["time_ms"] > 60_000

    game = (await bob.ask("play_board_challenge", challenge=made["challenge"]))["game"]
    await bob.move(game, "reveal", *reveals_to_win(stored_game(redis, game))[0])
    await bob.send("pause", game=game)
    await bob.move(game, "flag", *mines_of(redis, game)[0])
    events = map(unpack_event, redis.client.lrange(log_keys(game).log, 1, -1))
    assert [event.kind for event in events] == [Kind.REVEAL, Kind.FLAG]


async def test_only_ones_own_win_on_a_board_that_is_no_secret(node, redis, connect):
    ann, bob = await connect(node), await connect(node)
    lost, daily = await ann.new_game("beginner"), await ann.ask("play_daily", level="beginner")
    await lose(ann, redis, lost)
    await win(ann, redis, daily["game"])
    for game in (lost, daily["game"], plant_game(redis, bob.player), await ann.new_game("expert")):
        assert (await ann.ask("new_board_challenge", game=game))["code"] == "forbidden"

    one_click = await ann.new_game(layout=["*..", "...", "..."])
    await ann.move(one_click, "reveal", 2, 2)
    made = await ann.ask("new_board_challenge", game=one_click)
    assert made["pace"] == [0] * 100
    assert (await bob.ask("play_board_challenge", challenge=made["challenge"]))["rows"] == [
        "###"
    ] * 3


async def test_an_attempt_has_no_hints_and_is_hidden_with_its_retries(node, redis, connect):
    ann, bob, cat = [await connect(node) for _ in range(3)]
    won = (await plant_win(ann, redis))["game"]
    challenge = (await ann.ask("new_board_challenge", game=won))["challenge"]
    await cat.ask("follow", player=bob.id)
    attempt = await bob.ask("play_board_challenge", challenge=challenge)
    game = attempt["game"]
    assert attempt["status"] == "playing"
    assert "game" not in await cat.expect("playing", elsewhere="challenge")
    assert (await bob.ask("hint", game=game))["code"] == "forbidden"
    assert (await ann.ask("watch", game=game))["type"] == "game"
    assert "challenge" in (await win(bob, redis, game))["result"]["unranked"]
    assert (await bob.ask("new_board_challenge", game=game))["code"] == "forbidden"

    retries = [(await bob.ask("retry", game=it))["game"] for it in (game, won)]
    await lose(bob, redis, retries[0])
    retries.append((await bob.ask("retry", game=retries[0]))["game"])
    for retry in retries[1:]:
        await bob.move(retry, "reveal", *reveals_to_win(stored_game(redis, retry))[0])
    await cat.ask("live")
    await cat.ask("follow", player=bob.id)
    assert not any(it in json.dumps(cat.heard) for it in (game, *retries))
    for hidden in (game, *retries):
        assert (await cat.ask("watch", game=hidden))["code"] == "forbidden"
    await lose(cat, redis, (await cat.ask("play_board_challenge", challenge=challenge))["game"])
    for shown in (game, *retries):
        assert (await cat.ask("watch", game=shown))["type"] == "game"


async def test_losing_a_game_from_redis_gives_no_second_attempt(node, redis, connect):
    ann, bob, cat = [await connect(node) for _ in range(3)]
    won = (await plant_win(ann, redis))["game"]
    challenge = (await ann.ask("new_board_challenge", game=won))["challenge"]
    ways = {"play_board_challenge": {"challenge": challenge}, "play_daily": {"level": "beginner"}}
    for kind, fields in ways.items():
        ended, cut_short = [(await it.ask(kind, **fields))["game"] for it in (bob, cat)]
        await lose(bob, redis, ended)
        query = f"SELECT status FROM attempts WHERE game IN ('{ended}', '{cut_short}') ORDER BY 1"

        async def recorded(query=query):
            logs = await sql(redis.database_url, f"SELECT 1 FROM games WHERE id = '{ended}'")  # noqa: B023
            return logs and await sql(redis.database_url, query) == [("lost",), ("playing",)]

        await until(recorded)
        redis.client.delete(log_keys(ended).log, log_keys(cut_short).log)
        assert (await bob.ask(kind, **fields))["status"] == "lost"
        assert (await cat.ask(kind, **fields))["code"] == "game_over"
    attempts = (await ann.ask("board_challenge", challenge=challenge))["attempts"]
    assert [it["status"] for it in attempts] == ["lost", "lost"]
    assert (await cat.ask("daily"))["levels"][0]["status"] == "lost"
