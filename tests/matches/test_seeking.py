"""Seeking, over sockets and across nodes."""

import asyncio

from livemines._matches.queue import Pool
from tests.support.boards import lose, mines_of, reveals_to_win, stored_game, win
from tests.support.processes import until
from tests.support.races import seat_of, start, stored_race

QUEUE = Pool("people", "beginner").key


async def test_two_seekers_on_two_nodes_get_one_board_and_a_race_with_no_host(
    start_site, connect, paired
):
    redis, one, other = await start_site(nodes=2)
    ann, ben, third = await connect(one), await connect(other), await connect(one)
    race, (hers, his) = await paired(ann, ben)
    boards = [stored_game(redis, game).facts.header for game in (hers, his)]
    assert boards[0].bitmap == boards[1].bitmap
    assert boards[0].no_guess

    back = await connect(other, token=ann.token)
    assert (await back.ask("seek", level="expert"))["race"] == race  # Her match is still on.
    await back.expect("game", game=hers)

    await win(ann, redis, hers)
    await lose(ben, redis, his)
    result = await ben.expect("race", lambda m: "rating_change" in seat_of(m, ben))
    assert (result["rated"], result["host"], result["winner"]["id"]) == (True, "", ann.id)
    gain = seat_of(result, ann)["rating_change"]
    assert gain == -seat_of(result, ben)["rating_change"] > 0
    assert (await third.ask("profile", player=ann.id))["ratings"] == [
        {"level": "beginner", "rating": 1500 + gain, "games": 1, "provisional": True}
    ]

    refused = [
        await ann.ask("remove_seat", race=race, player=ben.id),
        await ann.ask("open_boards", race=race, open=True),
        await ann.ask("add_bot", race=race),
        await third.ask("join_race", race=race),
        await third.ask("start_race", race=race),
    ]
    assert {answer["code"] for answer in refused} == {"forbidden"}
    assert (await ann.ask("start_race", race=race))["status"] == "finished"
    await ben.ask("seek", level="expert")
    await ann.expect("race", lambda m: seat_of(m, ben).get("left"))


async def test_a_crowd_is_paired_once_each_and_only_within_its_pools(start_site, connect):
    redis, *nodes = await start_site(nodes=2)
    crowd = [await connect(nodes[i % 2]) for i in range(12)]
    second_tabs = [await connect(nodes[1], token=wire.token) for wire in crowd[:4]]
    bot, expert = await connect(nodes[0], bot=True), await connect(nodes[0])
    await expert.ask("seek", level="expert")
    await asyncio.gather(*(it.ask("seek", level="beginner") for it in (*crowd, *second_tabs, bot)))
    await until(lambda: len(redis.client.keys("*:race:*")) >= 6 and not redis.client.hlen(QUEUE))
    races = [key.decode().rpartition(":")[2] for key in redis.client.keys("*:race:*")]
    seated = [seat["player"] for race in races for seat in stored_race(redis, race)["seats"]]
    assert sorted(seated) == sorted(wire.id for wire in crowd)
    counts = {"beginner": 0, "intermediate": 0, "expert": 1}
    assert (await expert.ask("watch_seekers"))["counts"] == counts
    assert (await bot.ask("watch_seekers"))["counts"] == counts | {"beginner": 1, "expert": 0}


async def test_a_search_ends_when_cancelled_replaced_closed_or_its_node_dies(start_site, connect):
    redis, doomed, survivor = await start_site(nodes=2)
    ann, onlooker = await connect(doomed), await connect(survivor)
    await onlooker.ask("watch_seekers")
    await ann.ask("seek", level="beginner")
    await onlooker.expect("seekers", lambda m: m["counts"]["beginner"] == 1)
    assert (await ann.ask("unseek"))["type"] == "done"
    assert not redis.client.hlen(QUEUE)
    assert (await ann.ask("unseek"))["type"] == "done"

    await ann.ask("seek", level="beginner")
    second_tab = await connect(survivor, token=ann.token)
    await second_tab.ask("seek", level="beginner")
    await ann.expect("seeking", replaced=True)
    redis.client.delete(QUEUE)  # As when its subscription was broken, and it was dropped.
    redis.client.client_kill_filter(_type="pubsub")
    await until(lambda: redis.client.hlen(QUEUE) == 1)
    await second_tab.close()
    await until(lambda: not redis.client.hlen(QUEUE))

    await ann.ask("seek", level="beginner")
    await doomed.kill()
    await onlooker.ask("seek", level="beginner")
    await until(lambda: redis.client.hkeys(QUEUE) == [onlooker.id.encode()])
    assert not redis.client.keys("*:race:*")


async def test_no_first_move_voids_a_match_and_a_second_void_delays_the_search(
    start_site, connect, paired
):
    redis, node = await start_site("--match-first-move-seconds", "0.7")
    ann, idler = await connect(node), await connect(node)
    race, (hers, _) = await paired(ann, idler)
    await ann.move(hers, "flag", 0, 0)
    await ann.expect("race", race=race, status="finished", scored=False)
    (place,) = (await ann.ask("race_places", games=[hers]))["places"]
    assert place["scored"] is False
    race, _ = await paired(ann, idler)
    await idler.ask("leave_race", race=race)
    await ann.expect("race", race=race, status="finished", scored=False)
    await until(lambda: not redis.client.keys("*:race-unreported:*"))

    assert (await idler.ask("seek", level="beginner"))["delayed_ms"] > 10_000
    assert "delayed_ms" not in await ann.ask("seek", level="beginner")
    assert redis.client.hkeys(QUEUE) == [ann.id.encode()]
    assert (await ann.ask("profile", player=ann.id))["ratings"] == []


async def test_a_match_is_settled_and_rated_while_one_board_is_still_open(
    start_site, connect, paired
):
    redis, node = await start_site()
    ann, ben = await connect(node), await connect(node)

    async def settled(wire):
        state = await wire.expect("race", lambda m: "rating_change" in seat_of(m, wire), race=race)
        assert state["status"] == "running"
        assert (state["winner"]["id"], seat_of(state, ann)["position"]) == (ann.id, 1)

    race, (hers, his) = await paired(ann, ben)
    assert [it["race"] for it in (await ann.ask("live"))["running"]] == [race]
    await ben.move(his, "flag", *mines_of(redis, his)[0])
    await win(ann, redis, hers)
    await settled(ben)
    assert (await ben.ask("replay", game=hers))["type"] == "error"
    await win(ben, redis, his)
    await ben.expect("race", status="finished")
    rows = (await ben.ask("race_round", race=race, round=1))["rows"]
    assert [(row["place"], row["status"]) for row in rows] == [(1, "won"), (2, "won")]
    assert (await ann.ask("live"))["running"] == []

    for way_out in ("leave_race", "delete_player"):
        race, (hers, his) = await paired(ann, ben)
        await ann.move(hers, "flag", *mines_of(redis, hers)[0])
        await ben.move(his, "reveal", *reveals_to_win(stored_game(redis, his))[0])
        await ben.ask(way_out, **({"race": race} if way_out == "leave_race" else {}))
        await settled(ann)
        await win(ann, redis, hers)
        await ann.expect("race", race=race, status="finished", scored=True)
    await until(lambda: not redis.client.keys("*:race-unreported:*"))
    assert (await ann.ask("profile", player=ann.id))["ratings"][0]["games"] == 3


async def test_a_player_has_one_contest_at_a_time_across_tabs(start_site, connect):
    redis, node = await start_site()
    ann, ben = await connect(node), await connect(node)
    second_tab = await connect(node, token=ann.token)
    race = (await ann.ask("new_race", level="beginner"))["race"]
    await ben.ask("join_race", race=race)
    await second_tab.ask("seek", level="beginner")
    hers, _ = await start(ann, race, ben)
    await second_tab.expect("seeking", replaced=True, racing=race)
    for request in ("seek", "seek_bot"):
        assert "in a race" in (await second_tab.ask(request, level="beginner"))["message"]
    assert not redis.client.hlen(QUEUE)
    await lose(ann, redis, hers)
    assert (await second_tab.ask("seek", level="beginner"))["type"] == "seeking"
    assert redis.client.hlen(QUEUE) == 1
