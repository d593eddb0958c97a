"""A wrong flag changes nothing, and is answered with the way out."""

import shutil
import sqlite3
from contextlib import closing

from tests.support.archives import sql
from tests.support.boards import plant_win
from tests.support.processes import until


def contents(redis):
    return {key: redis.client.dump(key) for key in redis.client.scan_iter()}


def copy_of(url, path):
    with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
        connection.execute(f"VACUUM INTO '{path}'")
    return f"sqlite:///{path}"


async def test_an_empty_redis_at_a_new_address_waits_for_a_rebuild(
    start_archive_site, start_redis, start_node, refusal_to_serve, livemines, connect
):
    site, other = await start_archive_site(), await start_redis()
    ann = await connect(site.node)
    await plant_win(ann, site.redis)
    await site.settled()
    flags = "--redis-url", other.url, "--database-url", site.url
    assert "admin rebuild" in await refusal_to_serve(*flags)
    assert "admin rebuild" in (await livemines("admin", "audit", *flags)).stderr
    assert contents(other) == {}

    assert "is rebuilt" in (await livemines("admin", "rebuild", *flags)).stdout
    moved = await connect(await start_node(*flags), token=ann.token)
    assert (await moved.ask("leaderboard", level="beginner"))["you"]["rank"] == 1
    # A node that was left on the former Redis must not write beside the new one.
    assert (await ann.ask("rename", name="Stale"))["code"] == "unavailable"
    await until(lambda: "has never seen it" in site.node.log)


async def test_a_wrong_or_older_database_is_refused_and_nothing_changes(
    start_archive_site, start_redis, start_node, refusal_to_serve, livemines, connect, tmp_path
):
    site, foreign = await start_archive_site(), await start_redis()
    await (await start_node("--redis-url", foreign.url)).stop()
    older = copy_of(site.url, tmp_path / "older.sqlite3")
    ann = await connect(site.node)
    await ann.ask("rename", name="Ann")
    await site.node.stop()
    before, missing = contents(site.redis), tmp_path / "missing.sqlite3"

    for url, cause in [
        (older, "older than its Redis"),
        (foreign.database_url, "another store's"),
        (f"sqlite:///{missing}", "empty or missing"),
    ]:
        flags = "--redis-url", site.redis.url, "--database-url", url
        assert cause in await refusal_to_serve(*flags)
        assert cause in (await livemines("admin", "rebuild", *flags)).stderr
    assert contents(site.redis) == before
    assert await sql(older, "SELECT id FROM players") == []
    assert not missing.exists()


async def test_rebuilding_a_sound_redis_leaves_games_in_play_ranked(
    start_archive_site, livemines, connect
):
    site = await start_archive_site()
    ann = await connect(site.node)
    await plant_win(ann, site.redis)
    game = await ann.new_game("expert")
    await ann.move(game, "reveal", 4, 4)
    assert (await livemines("admin", "rebuild", *site.flags)).returncode == 0
    await until(site.node.is_healthy)
    assert "unranked" not in await ann.ask("watch", game=game)
    await site.settled()
    assert (await ann.ask("leaderboard", level="beginner"))["total"] == 1


async def test_admin_tells_a_mistyped_folder_from_one_that_lost_its_redis(
    start_node, livemines, tmp_path
):
    data, typo = tmp_path / "data", tmp_path / "typo"
    assert "no livemines data" in (await livemines("admin", "rebuild", "--data-dir", typo)).stderr
    assert not typo.exists()

    await (await start_node("--data-dir", data)).stop()
    shutil.rmtree(data / "appendonlydir")
    assert "is rebuilt" in (await livemines("admin", "rebuild", "--data-dir", data)).stdout
    shutil.rmtree(data / "appendonlydir")
    done = await livemines("admin", "backup", tmp_path / "file", "--data-dir", data)
    assert "Backed up" in done.stdout, done
