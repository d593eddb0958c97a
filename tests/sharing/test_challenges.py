import asyncio
import json

from _livemines_core.events import Event, Kind, unpack_event
from livemines._games.logs import log_keys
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
    # The planted moves are evenly spaced, and the wait for the first is not the ghost's time.
    ghost_ms = 30_000 - 30_000 // len(reveals_to_win(played))
    assert offer["challenger"]["time_ms"] == offer["pace"][-1] == ghost_ms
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
    assert (await ann.ask("export"))["challenges"] == [listed]
    await ann.ask("delete_player")
    assert (await cat.ask("board_challenge", challenge=challenge))["code"] == "not_found"
    assert (await cat.ask("board_challenges"))["challenges"] == []
    assert not redis.client.keys(f"*challenges:{ann.id}")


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


async def test_a_challenge_outlasts_redis(start_archive_site, connect):
    site = await start_archive_site()
    ann, bob, cat = [await connect(site.node) for _ in range(3)]
    won = (await plant_win(ann, site.redis))["game"]
    challenge = (await ann.ask("new_board_challenge", game=won))["challenge"]
    for friend in (bob, cat):
        await until(lambda: not site.redis.client.keys("*:challenge:*"))
        game = (await friend.ask("play_board_challenge", challenge=challenge))["game"]
        await lose(friend, site.redis, game)
        await site.moved(won, game)
        assert (await friend.ask("play_board_challenge", challenge=challenge))["status"] == "lost"
    assert len((await ann.ask("board_challenge", challenge=challenge))["attempts"]) == 2
