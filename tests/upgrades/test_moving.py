"""The move of a release's players and results into the database."""

import json
import signal

import pytest
from redis import RedisCluster

from _livemines_core.calendar import DAY_MS
from livemines._games.logs import ENDING
from livemines._jobs.queue import queue_key
from livemines._redis.keys import central, spread, tag_for
from tests.support.archives import ArchiveSite, sql
from tests.support.boards import plant_game
from tests.support.forks import launch
from tests.support.processes import Node, clean_environment, until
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


async def test_a_move_that_is_killed_starts_over_and_loses_nothing(
    start_redis, start_node, database_url, connect, tmp_path
):
    token, player, before = first_release(redis := await start_redis())
    entries, totals = (spread(kind, player["id"]) for kind in ("history", "totals"))
    # A full history whose logs have expired, and 500 games that have fallen off its end.
    entry = next(it for it in before["history"] if (it["mode"], it["status"]) == ("solo", "lost"))
    ages = {f"expired{n:06}": entry["ended_at"] - 31 * DAY_MS - n for n in range(990)}
    written = {
        game: json.dumps(entry | {"game": game, "ended_at": at}) for game, at in ages.items()
    }
    redis.client.hset(entries, mapping=written)
    redis.client.hincrby(totals, "beginner:classic:played", 990 + 500)
    redis.client.hset(totals, "beginner:classic:best_streak", 40)
    lost = plant_lost_result(redis, player, "expert", 99_000, ago_ms=5 * DAY_MS)

    site = ArchiveSite(redis, None, database_url)
    doomed, log = Node(tmp_path, *site.flags), tmp_path / "doomed.log"
    process = launch(doomed.command, env=clean_environment(), cwd=tmp_path, stdout=log, stderr=log)
    await until(lambda: redis.client.exists(central("archive")), "the move to begin", 90)
    await until(lambda: sql(database_url, "SELECT 1 FROM players"))
    process.send_signal(signal.SIGKILL)
    redis.client.delete(central("mending"))  # Its lock would run out in five seconds.

    ann = await connect(await start_node(*site.flags), token=token)
    after = await ann.ask("profile", player=ann.id)
    assert after["total"] == before["total"] + 990 + 1
    assert after["levels"][0]["played"] == before["levels"][0]["played"] + 990 + 500
    assert after["levels"][0]["best_win_streak"] == 40
    assert (await ann.ask("leaderboard", level="expert"))["rows"][0]["game"] == lost
    assert (await ann.ask("leaderboard", level="beginner", by="streak"))["you"]["value"] == 40
    assert not redis.client.keys("*:player:*") + redis.client.keys("*:ranking:*")


async def test_a_move_that_is_cut_short_at_its_end_unranks_no_game(
    start_redis, start_node, connect
):
    token, player, _ = first_release(redis := await start_redis())
    game = plant_game(redis, player, left=2)
    await (await start_node("--redis-url", redis.url)).stop()
    redis.client.mset({central("format"): 1, central("epoch"): "mending"})  # These are set last.
    redis.client.delete(central("confirmed-epoch"))

    ann = await connect(node := await start_node("--redis-url", redis.url), token=token)
    state = await ann.ask("watch", game=game)
    assert (state["type"], state.get("unranked")) == ("game", None)
    assert "Rebuilding" not in node.log


async def test_a_releases_archive_is_no_use_without_its_redis(
    start_redis, refusal_to_serve, livemines, tmp_path
):
    own, empty, archive = await start_redis(), await start_redis(), tmp_path / "archive.sqlite3"
    sample.load(2, own.client, archive)
    flags = "--redis-url", empty.url, "--database-url", f"sqlite:///{archive}"
    assert "only in its own Redis" in await refusal_to_serve(*flags)
    assert "only in its own Redis" in (await livemines("admin", "rebuild", *flags)).stderr
    assert await sql(flags[-1], "SELECT version_num FROM alembic_version") == [("0001",)]
    assert empty.client.keys() == []


@pytest.mark.long
async def test_the_move_reaches_every_shard_of_a_cluster(start_redis, start_node, connect):
    cluster = await Cluster(start_redis).start()
    with RedisCluster("127.0.0.1", cluster.servers[0].port) as client:
        token, _, before = first_release(type("Whole", (), {"client": client}))
    ann = await connect(await start_node("--redis-url", cluster.url), token=token)
    after = await ann.ask("profile", player=ann.id)
    assert [it["game"] for it in after["history"]] == [it["game"] for it in before["history"]]
