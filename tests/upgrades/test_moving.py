"""The move of an older store's games and histories, in the background."""

import json
from types import SimpleNamespace

import pytest
from redis import RedisCluster

from _livemines_core.calendar import DAY_MS
from livemines._games.logs import ENDING, log_keys
from livemines._jobs.queue import queue_key
from livemines._rankings.history import LONGEST
from livemines._redis.keys import central, spread, tag_for
from tests.support.archives import ArchiveSite, sql
from tests.support.boards import plant_game
from tests.support.processes import until
from tests.support.redis_groups import Cluster
from tests.upgrades import sample


def plant_lost_result(redis, player, *arguments, **options):
    """A win as the first release left it when it lost the result: a log, and nothing else."""
    game = plant_game(redis, player, *arguments, **options)
    redis.client.zrem(queue_key(ENDING, tag_for(game)), game)
    return game


def first_release(redis):
    """Load its sample. Gives Ann's token, her `player`, and her profile as it was."""
    exchanges = sample.load(1, redis.client)
    profile = next(it["answer"] for it in exchanges if it["request"]["type"] == "profile")
    return exchanges[0]["request"]["token"], profile["player"], profile


async def test_a_lost_result_is_repaired_even_with_no_archive(start_redis, start_node, connect):
    token, player, before = first_release(redis := await start_redis())
    game = plant_lost_result(redis, player, "beginner", 8000, ago_ms=5 * DAY_MS)
    node = await start_node("--redis-url", redis.url)
    await until(lambda: "Upgrade: done" in node.log)
    ann = await connect(node, token=token)
    assert (await ann.ask("leaderboard", level="beginner"))["rows"][0]["game"] == game
    after = await ann.ask("profile", player=ann.id)
    assert after["total"] == before["total"] + 1
    assert after["levels"][0]["played"] == before["levels"][0]["played"] + 1


async def test_a_move_that_is_cut_short_resumes_and_loses_no_history(
    start_redis, start_node, database_url, connect
):
    token, player, before = first_release(redis := await start_redis())
    entries, order = (spread(kind, player["id"]) for kind in ("history", "history-order"))
    # A full history, most of whose logs have expired, and a game that has fallen off its end.
    entry = json.loads(redis.client.hvals(entries)[0])
    month_ago = min(past["ended_at"] for past in before["history"]) - 31 * DAY_MS
    expired = {f"expired{n:06}": month_ago - n for n in range(LONGEST - before["total"])}
    redis.client.zadd(order, expired)
    written = {g: json.dumps(entry | {"game": g, "ended_at": at}) for g, at in expired.items()}
    redis.client.hset(entries, mapping=written)
    age = redis.client.time()[0] * 1000 - month_ago + DAY_MS
    fallen = plant_lost_result(redis, player, "beginner", 60_000, ago_ms=age)
    other = {"id": "a" * 13, "bot": False}
    old = [plant_lost_result(redis, other, ago_ms=3 * DAY_MS, mode="practice") for _ in range(200)]

    site = ArchiveSite(redis, None, database_url)
    node = await start_node(*site.flags)
    logs = [log_keys(game).log for game in old]
    await until(lambda: redis.client.exists(*logs) < len(old))
    await node.kill()
    assert "Upgrade: done" not in node.log
    await node.start()
    await until(lambda: "Upgrade: done" in node.log)
    await site.settled()

    assert redis.client.exists(*logs) == 0
    assert {*old, fallen} <= {game for (game,) in await sql(database_url, "SELECT id FROM games")}
    assert redis.client.hlen(entries) <= before["total"]
    ann = await connect(node, token=token)
    last = await ann.ask("profile", player=ann.id, offset=LONGEST - 2)
    assert [past["game"] for past in last["history"]] == [*list(expired)[-2:], fallen]
    assert [it["played"] for it in last["levels"]] == [it["played"] for it in before["levels"]]


async def test_the_move_is_not_done_while_the_archive_is_down(start_redis, start_node, postgres):
    first_release(redis := await start_redis())
    existing = await postgres.new_database()
    node = await start_node("--redis-url", redis.url, "--database-url", url := f"{existing}_late")
    await until(lambda: "Upgrade: waiting" in node.log or "Upgrade: done" in node.log)
    assert "Upgrade: done" not in node.log
    await sql(existing, f"CREATE DATABASE {url.rpartition('/')[2]}")
    await until(lambda: "Upgrade: done" in node.log)
    assert await sql(url, "SELECT id FROM games")


@pytest.mark.long
async def test_the_move_reaches_every_shard_of_a_cluster(start_redis, start_node, tmp_path):
    cluster = await Cluster(start_redis).start()
    url = f"sqlite:///{tmp_path}/archive.sqlite3"
    whole = SimpleNamespace(client=RedisCluster("127.0.0.1", cluster.servers[0].port))
    with whole.client:
        whole.client.set(central("format"), 1)
        player = {"id": "a" * 13, "bot": False}
        old = [plant_lost_result(whole, player, ago_ms=3 * DAY_MS) for _ in range(50)]
        node = await start_node("--redis-url", cluster.servers[0].url, "--database-url", url)
        await until(lambda: "Upgrade: done" in node.log)
        assert not any(whole.client.exists(log_keys(game).log) for game in old)
    assert sorted(await sql(url, "SELECT id FROM games")) == [(game,) for game in sorted(old)]
