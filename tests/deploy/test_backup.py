"""One file for every set-up, which restores into any other."""

import asyncio
import json
import os
from itertools import count
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
import redis

from _livemines_core.events import Kind, unpack_event
from livemines._archive.rows import digest_of_deleted
from livemines._backup.ledger import add_to_ledger
from livemines._games.logs import log_keys
from tests.support.archives import AT_ONCE, sql
from tests.support.boards import CORNER, plant_game, plant_win
from tests.support.processes import until
from tests.support.programs import valkey
from tests.support.redis_groups import Cluster
from tests.upgrades import sample


@pytest.fixture
def fill(connect):
    """Leave a win and a game in progress. Gives the check that a node has both."""

    async def fill(node, store):
        player = await connect(node, name="Ann")
        won = (await plant_win(player, store))["game"]
        game = await player.new_game(layout=CORNER)
        await player.move(game, "reveal", 1, 0)

        async def check(restored):
            back = await connect(restored, token=player.token)
            rows = (await back.ask("leaderboard", level="beginner"))["rows"]
            assert [(row["name"], row["game"]) for row in rows] == [("Ann", won)]
            assert (await back.ask("replay", game=won))["status"] == "won"
            await back.ask("watch", game=game)
            await back.move(game, "flag", 0, 0)
            assert back.rows(game)[0] == "F1##"

        return check

    return fill


def private_store(data):
    client = redis.Redis(unix_socket_path=(data / "redis.socket-path").read_text())
    return SimpleNamespace(client=client)


@pytest.mark.parametrize("program", ["redis", pytest.param("valkey", marks=pytest.mark.long)])
async def test_a_backup_is_whole_though_games_move_to_the_archive_meanwhile(
    start_node, fill, connect, livemines, tmp_path, program
):
    data, file, restored = tmp_path / "data", tmp_path / "livemines.backup", tmp_path / "restored"
    node = await start_node("--data-dir", data, *AT_ONCE)
    check = await fill(node, store := private_store(data))
    player, planted = await connect(node), []

    async def play():
        for n in count():
            with store.client.pipeline() as whole:  # A backup must not fall inside the planting.
                at_once = SimpleNamespace(client=whole)
                planted.append(plant_game(at_once, player.player, "intermediate", 200_000 + n))
                whole.execute()
            await asyncio.sleep(0.01)  # The pace of the load.

    playing = asyncio.create_task(play())
    await until(lambda: len(planted) > 10)
    store.client.bgrewriteaof()
    for _ in range(2):  # A backup may replace an earlier one.
        before = len(planted)
        assert (await livemines("admin", "backup", file, "--data-dir", data)).returncode == 0
    playing.cancel()
    await node.stop()
    assert file.stat().st_mode & 0o077 == 0

    env = {"PATH": f"{(await valkey()).parent}:{os.environ['PATH']}"} if program == "valkey" else {}
    done = await livemines("admin", "restore", file, "--data-dir", restored, env=env)
    assert "deleted since" in done.stdout, done
    await check(node := await start_node("--data-dir", restored, *AT_ONCE, env=env))
    back, archive = await connect(node, token=player.token), f"sqlite:///{restored}/archive.sqlite3"
    client = private_store(restored).client
    await until(lambda: not client.keys("*:jobs:ending") + client.keys("*:jobs:archive"))
    kept = {game for (game,) in await sql(archive, f"SELECT id FROM games WHERE owner='{back.id}'")}
    assert set(planted[:before]) <= kept
    profile = await back.ask("profile", player=back.id)
    assert profile["total"] == profile["levels"][1]["won"] == len(kept)


async def test_backup_and_restore_destroy_nothing_and_name_what_is_wrong(
    start_node, livemines, tmp_path
):
    data, file, new = tmp_path / "data", tmp_path / "backup", tmp_path / "new"

    async def refusal(action, path, folder, *flags):
        done = await livemines("admin", action, path, "--data-dir", folder, *flags)
        assert (done.returncode, done.stderr.count("\n")) == (1, 1), done
        return done.stderr

    assert "no livemines data" in await refusal("backup", file, data)
    await (await start_node("--data-dir", data)).stop()
    assert (await livemines("admin", "backup", file, "--data-dir", data)).returncode == 0
    assert "not a livemines backup" in await refusal("backup", data / "archive.sqlite3", data)
    assert "No such file" in await refusal("backup", tmp_path / "nowhere/backup", data)
    elsewhere = "--database-url", f"sqlite:///{tmp_path}/other.sqlite3"
    assert "empty or missing" in await refusal("backup", file, data, *elsewhere)
    assert "would destroy" in await refusal("restore", file, data)
    assert "No such file" in await refusal("restore", tmp_path / "missing", new)
    nowhere = "--database-url", f"sqlite:///{tmp_path}/missing/archive.sqlite3"
    assert "existing folder" in await refusal("restore", file, new, *nowhere)

    whole, damaged = file.read_bytes(), tmp_path / "damaged"
    half = len(whole) // 2
    for content in (b"", whole[:half], whole[:half] + b"damage" + whole[half + 6 :]):
        damaged.write_bytes(content)
        assert "is damaged" in await refusal("restore", damaged, new)
    assert (await livemines("admin", "restore", file, "--data-dir", new)).returncode == 0


async def test_a_store_moves_from_sqlite_to_postgresql_and_back(
    start_archive_site, start_redis, start_node, postgres, fill, livemines, tmp_path
):
    site = await start_archive_site()
    check, flags = await fill(site.node, site.redis), site.flags
    for url in (await postgres.new_database(), f"sqlite:///{tmp_path}/back.sqlite3"):
        assert (await livemines("admin", "backup", tmp_path / "file", *flags)).returncode == 0
        flags = "--redis-url", (await start_redis()).url, "--database-url", url
        done = await livemines("admin", "restore", tmp_path / "file", *flags)
        assert done.returncode == 0, done
        await check(await start_node(*flags))


@pytest.mark.long
async def test_a_cluster_is_backed_up_and_restored(
    start_redis, start_node, fill, livemines, tmp_path
):
    first, second = [await Cluster(start_redis).start() for _ in range(2)]
    with redis.RedisCluster("127.0.0.1", first.servers[0].port) as client:
        node = await start_node("--redis-url", first.url)
        check = await fill(node, SimpleNamespace(client=client))
    await livemines("admin", "backup", tmp_path / "file", "--redis-url", first.url)
    flags = "--redis-url", second.url, "--database-url", f"sqlite:///{tmp_path}/new.sqlite3"
    assert (await livemines("admin", "restore", tmp_path / "file", *flags)).returncode == 0
    await check(await start_node(*flags))


@pytest.mark.parametrize("version", [1, 2])
async def test_a_backup_that_a_release_made_restores(
    start_redis, start_node, connect, livemines, tmp_path, version
):
    source = await start_redis("--aof-use-rdb-preamble", "no")
    hello, *rest = sample.load(version, source.client, archive := tmp_path / "archive.sqlite3")
    leaver = next(it["answer"]["player"] for it in rest if it["request"]["type"] == "sign_in")["id"]
    add_to_ledger(tmp_path, [digest_of_deleted(leaver)])
    await source.stop()
    parts = ["appendonly.aof", "archive.sqlite3"][:version]
    with ZipFile(file := tmp_path / "released.backup", "w") as backup:
        manifest = {"format": 1, "made_at": "2026-12-25 12:00:00 UTC", "parts": parts}
        backup.writestr("livemines-backup.json", json.dumps(manifest))
        backup.write(next(source.directory.glob("*/*.incr.aof")), parts[0])
        for name in parts[1:]:
            backup.write(archive, name)

    done = await livemines("admin", "restore", file, "--data-dir", tmp_path / "data")
    assert "as of 2026-12-25" in done.stdout, done
    ann = await connect(
        await start_node("--data-dir", tmp_path / "data"), token=hello["request"]["token"]
    )
    best = (await ann.ask("leaderboard", level="beginner"))["you"]
    assert (await ann.ask("replay", game=best["game"]))["status"] == "won"
    logs = {it["request"]["game"]: it["answer"] for it in rest if it["request"]["type"] == "watch"}
    (paused,) = (game for game, state in logs.items() if state["status"] == "paused")
    socket = (tmp_path / "data" / "redis.socket-path").read_text()
    with redis.Redis(unix_socket_path=socket) as restored:
        assert unpack_event(restored.lindex(log_keys(paused).log, -1)).kind == Kind.GAP
    assert "stay deleted" in done.stdout
    assert (await ann.ask("profile", player=leaver))["code"] == "not_found"
    database = f"sqlite:///{tmp_path}/data/archive.sqlite3"
    await until(lambda: sql(database, "SELECT count(*) FROM deleting HAVING count(*) = 0"))
    assert await sql(database, f"SELECT id FROM games WHERE owner = '{leaver}'") == []


async def test_daily_backups_keep_seven_and_bring_no_deleted_player_back(
    start_redis, start_node, connect, fill, livemines, tmp_path
):
    (folder := tmp_path / "backups").mkdir()
    for day in range(1, 9):
        (folder / f"livemines-2020-01-0{day}.backup").touch()
    store = await start_redis()
    node = await start_node("--redis-url", store.url)
    check, leaver = await fill(node, store), await connect(node, name="Leaver")
    won = (await plant_win(leaver, store, "expert", 99_000))["game"]
    await leaver.ask("history", player=leaver.id)
    await node.stop()

    node = await start_node("--redis-url", store.url, "--backup-dir", folder)
    await until(lambda: "Backed up to" in node.log, "the day's backup", 90)
    files = sorted(folder.glob("*.backup"))
    assert (len(files), files[0].name) == (7, "livemines-2020-01-03.backup")
    assert await node.metric("livemines_last_backup_timestamp_seconds", kind="daily") > 0
    await (await connect(node, token=leaver.token)).ask("delete_player")

    done = await livemines("admin", "restore", files[-1], "--data-dir", data := tmp_path / "data")
    assert "stay deleted" in done.stdout, done
    await check(restored := await start_node("--data-dir", data))
    stranger = await connect(restored, name="Leaver")
    assert stranger.player["name"] == "Leaver"
    assert (await stranger.ask("leaderboard", level="expert"))["rows"] == []
    database = f"sqlite:///{data}/archive.sqlite3"
    await until(lambda: sql(database, "SELECT count(*) FROM deleting HAVING count(*) = 0"))
    assert (await stranger.ask("replay", game=won))["code"] == "not_found"
