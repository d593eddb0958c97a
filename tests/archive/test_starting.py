"""Which archive a node has, and how long things stay in it."""

import asyncio

import pytest

from _livemines_core.calendar import DAY_MS
from livemines._redis.retention import Retention
from livemines._settings import StoreSettings
from tests.support.archives import AT_ONCE, ArchiveSite, sql
from tests.support.boards import CORNER, plant_game
from tests.support.processes import until


async def test_the_private_redis_has_sqlite_in_its_folder(start_node, connect, tmp_path):
    node = await start_node("--data-dir", tmp_path / "data", "--workers", 2)
    ann = await connect(node)
    await ann.move(game := await ann.new_game(layout=CORNER), "reveal", 0, 0)
    url = f"sqlite:///{tmp_path}/data/archive.sqlite3"
    assert await until(lambda: sql(url, "SELECT id FROM games")) == [(game,)]
    assert "WARNING" not in node.log


async def test_nodes_that_start_at_once_set_up_one_archive(
    start_redis, start_node, database_url, connect
):
    site = ArchiveSite(await start_redis(), None, database_url)
    nodes = await asyncio.gather(*(start_node(*site.flags, *AT_ONCE) for _ in range(3)))
    wires = [await connect(node) for node in nodes]
    await site.moved(game := plant_game(site.redis, wires[0].player))

    async def all_answer():
        return all([(await wire.ask("replay", game=game))["type"] == "replay" for wire in wires])

    await until(all_answer)
    assert len(await sql(database_url, "SELECT id FROM identity")) == 1


async def test_a_forgotten_flag_leaves_no_file(start_node, refusal_to_serve, livemines, tmp_path):
    data = "--data-dir", tmp_path / "data"
    await (await start_node(*data, "--database-url", f"sqlite:///{tmp_path}/own.sqlite3")).stop()
    assert "--database-url" in (await livemines("admin", "audit", *data)).stderr
    assert "--database-url" in await refusal_to_serve(*data)
    assert not (tmp_path / "data/archive.sqlite3").exists()


async def test_a_redis_of_ones_own_needs_a_database(refusal_to_serve, redis):
    said = await refusal_to_serve("--redis-url", redis.url, env={"LIVEMINES_DATABASE_URL": ""})
    assert "Add --database-url sqlite:///" in said


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--database-url", "mysql://user:hush@127.0.0.1/games"], "cannot be read"),
        (["--database-url", "postgresql://user:hush/x@127.0.0.1/games"], "cannot be read"),
        (["--database-url", "sqlite:///:memory:"], "cannot be read"),
        (["--database-url", "sqlite:///missing/archive.sqlite3"], "existing folder"),
    ],
)
async def test_a_bad_flag_is_named(refusal_to_serve, redis, flags, cause):
    said = await refusal_to_serve("--redis-url", redis.url, *flags)
    assert cause in said
    assert "hush" not in said


@pytest.mark.parametrize(
    ("given", "in_redis", "archived"),
    [
        ({}, 2, None),
        ({"keep_finished_days": 30}, 30, None),
        ({"keep_finished_days": 2}, 2, None),
        ({"keep_archived_days": 365}, 2, 365),
        ({"keep_archived_days": 1}, 1, 1),
        ({"keep_finished_days": 7, "keep_archived_days": 365}, 7, 365),
    ],
)
def test_only_keep_archived_days_expires_games_from_the_database(given, in_redis, archived):
    retention = Retention(StoreSettings(**given))
    assert retention.finished_ms == in_redis * DAY_MS
    assert retention.archived_ms == (archived and archived * DAY_MS)


async def test_old_games_expire_but_for_those_behind_a_best_time(
    start_archive_site, start_node, database_url, connect
):
    site = await start_archive_site(database_url)
    ann = await connect(site.node)
    best = plant_game(site.redis, ann.player, ago_ms=9 * DAY_MS)
    old = plant_game(site.redis, ann.player, ago_ms=8 * DAY_MS, mode="practice")
    recent = plant_game(site.redis, ann.player, ago_ms=3 * DAY_MS, mode="practice")
    await site.moved(best, old, recent)
    await site.node.stop()
    node = await start_node(*site.flags, "--keep-archived-days", 5)
    ann = await connect(node, token=ann.token)
    await until(lambda: "Deleted 1 games" in node.log)
    assert (await ann.ask("profile", player=ann.id))["total"] == 3
    replays = [await ann.ask("replay", game=game) for game in (best, old, recent)]
    assert [replay.get("code") for replay in replays] == [None, "not_found", None]
