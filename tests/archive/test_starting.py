"""Which archive a node has, and how long things stay in it."""

import asyncio
import sys

import pytest

from _livemines_core.calendar import DAY_MS
from livemines._redis.retention import Retention
from livemines._settings import StoreSettings
from tests.support.archives import AT_ONCE, ArchiveSite, sql
from tests.support.boards import CORNER, plant_game
from tests.support.processes import output_of, until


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


async def test_a_store_remembers_its_archive(
    start_archive_site, start_node, refusal_to_serve, livemines, tmp_path
):
    site = await start_archive_site()
    await site.node.stop()
    redis, another = site.flags[:2], ("--database-url", f"sqlite:///{tmp_path}/another.sqlite3")
    assert "Give --database-url" in await refusal_to_serve(*redis)
    assert "not this store's archive" in await refusal_to_serve(*redis, *another)
    assert (await livemines("admin", *redis, *another, "forget-archive")).returncode == 0
    await start_node(*redis, *another)
    assert "not this store's archive" in await refusal_to_serve(*site.flags)


async def test_a_forgotten_flag_leaves_no_file(start_node, refusal_to_serve, livemines, tmp_path):
    data = "--data-dir", tmp_path / "data"
    await (await start_node(*data, "--database-url", f"sqlite:///{tmp_path}/own.sqlite3")).stop()
    assert "--database-url" in (await livemines("admin", "audit", *data)).stderr
    assert "--database-url" in await refusal_to_serve(*data)
    assert not (tmp_path / "data/archive.sqlite3").exists()


async def test_a_wrong_database_is_left_empty(start_archive_site, refusal_to_serve, tmp_path):
    site = await start_archive_site()
    await sql(wrong := f"sqlite:///{tmp_path}/wrong.sqlite3", "VACUUM")
    said = await refusal_to_serve(*site.flags[:2], "--database-url", wrong)
    assert "not this store's archive" in said
    assert await sql(wrong, "SELECT name FROM sqlite_master") == []


async def test_a_new_redis_beside_a_used_archive_is_pointed_out(
    start_archive_site, start_node, connect, tmp_path
):
    site = await start_archive_site()
    await site.moved(plant_game(site.redis, (await connect(site.node)).player))
    stray = await start_node("--data-dir", tmp_path / "stray", "--database-url", site.url)
    assert "already has games" in stray.log
    assert "already has games" not in site.node.log


async def test_admin_never_chooses_the_archive(start_redis, start_node, livemines, tmp_path):
    redis = "--redis-url", (await start_redis()).url
    await (await start_node(*redis)).stop()
    done = await livemines("admin", "audit", *redis, "--database-url", f"sqlite:///{tmp_path}/a")
    assert (done.returncode, "left out" in done.stderr) == (0, True)
    await start_node(*redis)


async def test_a_node_with_no_archive_says_so_and_leaves_sqlalchemy_alone(node):
    assert node.log.count("There is no archive") == 1
    check = (
        "import sys, livemines._cli.main, livemines._web.node; print('sqlalchemy' in sys.modules)"
    )
    assert await output_of(sys.executable, "-c", check) == "False\n"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--database-url", "mysql://user:hush@127.0.0.1/games"], "cannot be read"),
        (["--database-url", "postgresql://user:hush/x@127.0.0.1/games"], "cannot be read"),
        (["--database-url", "sqlite:///:memory:"], "cannot be read"),
        (["--database-url", "sqlite:///missing/archive.sqlite3"], "existing folder"),
        (["--keep-archived-days", 5], "needs an archive"),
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
        ({"keep_finished_days": 30}, 30, 30),
        ({"keep_archived_days": 365}, 2, 365),
        ({"keep_archived_days": 1}, 1, 1),
        ({"keep_finished_days": 7, "keep_archived_days": 365}, 7, 365),
    ],
)
def test_an_explicit_limit_bounds_the_archive_unless_both_are_given(given, in_redis, archived):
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
    ann = await connect(await start_node(*site.flags, "--keep-archived-days", 5), token=ann.token)

    async def history():
        page = await ann.ask("profile", player=ann.id)
        return page["total"] == 2 and [past["game"] for past in page["history"]]

    assert await until(history) == [recent, best]
    replays = [await ann.ask("replay", game=game) for game in (best, old, recent)]
    assert [replay.get("code") for replay in replays] == [None, "not_found", None]
