"""Ratings in a real Redis: each match once, the ranking, and what becomes of a player's."""

import asyncio
import json
import time

import pytest

from _livemines_core.calendar import DAY_MS
from _livemines_core.protocol.base import Person
from livemines._jobs.queue import enqueue
from livemines._races.store import REPORT
from livemines._redis.client import open_redis
from livemines._redis.keys import spread
from livemines._settings import StoreSettings
from livemines._web.stores import open_stores
from tests.support.archives import sql
from tests.support.boards import lose, win
from tests.support.processes import run_livemines, until
from tests.support.races import games_in

NOW = int(time.time() * 1000)


@pytest.fixture
async def site(start_site):
    redis, node = await start_site()
    settings = StoreSettings(redis_url=redis.url, database_url=redis.database_url)
    async with open_redis(redis.url, settings) as it, open_stores(it, settings, "admin") as stores:
        yield redis, node, stores.ratings


def person(wire):
    return Person(**wire.player)


async def beat(store, winner, loser, times=1, at=NOW):
    players = [person(winner), person(loser)]
    matches = [f"{winner.id}-{loser.id}-{at}:{number}" for number in range(times)]
    counting = (store.count_match(it, "beginner", at, players, tie=False) for it in matches * 2)
    return (await asyncio.gather(*counting))[:times]


async def rows_of(redis, wire):
    tables = "SELECT player FROM ratings UNION SELECT player FROM rating_changes"
    return await sql(redis.database_url, f"SELECT * FROM ({tables}) WHERE player = '{wire.id}'")


async def rating_of(wire):
    ratings = (await wire.ask("profile", player=wire.id))["ratings"]
    return ratings[0] if ratings else None


async def test_a_pair_has_ten_rated_matches_a_day_each_counted_once_even_at_the_same_time(
    site, connect, paired
):
    _, node, store = site
    ann, ben = await connect(node), await connect(node)
    receipts = await beat(store, ann, ben, 12)
    assert sum(bool(receipt.changes) for receipt in receipts) == 10
    assert await rating_of(ben) == {
        "level": "beginner",
        "rating": 1500 + sum(receipt.changes.get(ben.id, 0) for receipt in receipts),
        "games": 10,
        "provisional": False,
    }
    assert (await beat(store, ben, ann, at=NOW + DAY_MS))[0].changes[ben.id] > 0
    await beat(store, ann, ben, 10, at=NOW + DAY_MS)  # In case midnight passes just now.
    race, _ = await paired(ann, ben)
    assert not (await ann.ask("watch_race", race=race))["rated"]


async def test_the_ranking_a_ban_a_refund_an_export_and_a_deletion(site, connect):
    redis, node, store = site
    cheat, victim, newcomer = [await connect(node) for _ in range(3)]
    bots = [await connect(node, bot=True) for _ in range(2)]
    (upset,) = await beat(store, victim, cheat)
    await beat(store, cheat, victim, 9)
    await beat(store, cheat, newcomer)
    await beat(store, *bots, 10)

    async def ranked(**options):
        page = await newcomer.ask("rating_ranking", level="beginner", **options)
        return [row["player"] for row in page["rows"]]

    assert await ranked() == [cheat.id, victim.id]
    assert await ranked(bots=True, offset=1) == [bots[1].id]
    assert "rank" not in (await newcomer.ask("rating_ranking", level="beginner"))["you"]
    for action, expected in ("ban", [victim.id]), ("unban", [cheat.id, victim.id]):
        await run_livemines("admin", "--redis-url", redis.url, action, cheat.id)
        assert await ranked() == expected

    await newcomer.ask("delete_player")
    await asyncio.gather(*(store.refund_victims(cheat.id, NOW) for _ in range(2)))
    assert await store.refund_victims(cheat.id, NOW) == {}
    (record,) = (await victim.ask("export"))["ratings"]
    assert record["rating"] == record["changes"][-1]["rating"] == 1500 + upset.changes[victim.id]
    assert [it.get("refund", False) for it in record["changes"]] == [False] * 10 + [True] * 9

    await victim.ask("delete_player")
    for gone in (victim, newcomer):
        assert not await rows_of(redis, gone)
    assert (await bots[0].ask("rating_ranking", level="beginner"))["total"] == 1


async def test_a_round_reported_again_changes_nothing_and_revives_no_deleted_player(
    site, connect, paired
):
    redis, node, _ = site
    ann, ben = await connect(node), await connect(node)
    race, (hers, his) = await paired(ann, ben)
    await win(ann, redis, hers)
    await lose(ben, redis, his)
    await ann.expect("race", lambda m: "rating_change" in m["players"][0])
    once, unreported = await rating_of(ann), spread("race-unreported", race)
    finished = json.loads(redis.client.get(*redis.client.keys("*:race-round:*")))

    async def report(**changes):
        redis.client.rpush(unreported, json.dumps(finished | changes))
        for command in enqueue(REPORT, race, 1):
            redis.client.execute_command(*command)
        await until(lambda: not redis.client.exists(unreported))

    await report()  # As after a crash between the effect and its acknowledgement.
    assert await rating_of(ann) == once
    await ben.ask("delete_player")
    await report(number=2)
    assert (await rating_of(ann))["games"] == 2
    assert not await rows_of(redis, ben)


@pytest.mark.long
async def test_each_match_counts_once_with_every_node_killed_as_it_ends(
    start_site, connect, paired
):
    redis, *nodes = await start_site(nodes=2)
    ann, ben = await connect(nodes[0]), await connect(nodes[1])
    race, games = await paired(ann, ben)
    for number, delay in enumerate((0, 0.003, 0.006, 0.012, 0.025), 1):
        await win(ann, redis, games[0])
        await lose(ben, redis, games[1])
        await asyncio.sleep(delay)  # Where in the ending the kill falls.
        await asyncio.gather(*(node.kill() for node in nodes))
        await asyncio.gather(*(node.start() for node in nodes))
        ann, ben = (
            await connect(nodes[0], token=ann.token),
            await connect(nodes[1], token=ben.token),
        )
        await ann.send("watch_race", race=race)
        await ann.expect("race", lambda m: "rating_change" in m["players"][0])
        await until(lambda: not redis.client.keys("*:race-unreported:*"))
        assert [(await rating_of(it))["games"] for it in (ann, ben)] == [number] * 2
        for wire in (ann, ben):
            await wire.ask("start_race", race=race)
        games = await games_in(number + 1, ann, ben)
