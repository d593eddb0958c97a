"""The commands in the manual, run as they are written there."""

import asyncio
import os
import re
import shutil
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
import redis

from tests.deploy.stack import compose_config
from tests.support.archives import AT_ONCE, postgres_program, sql
from tests.support.boards import CORNER, lose, plant_game, plant_win
from tests.support.processes import output_of, until
from tests.support.programs import ROOT, path_with_redis_cli, valkey
from tests.support.redis_groups import Cluster


def documented(pattern, page="running"):
    return re.search(pattern, (ROOT / f"docs/{page}.md").read_text(), re.M)[1]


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
    assert kept == set(planted[: max(before, len(kept))])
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
    assert "no archive at" in await refusal("backup", file, data, *elsewhere)
    assert "running.md" in await refusal("backup", file, data, "--database-url", "postgresql:///x")
    assert "would destroy" in await refusal("restore", file, data)
    assert "No such file" in await refusal("restore", tmp_path / "missing", new)
    nowhere = "--database-url", f"sqlite:///{tmp_path}/missing/archive.sqlite3"
    assert "no folder" in await refusal("restore", file, new, *nowhere)

    whole, damaged = file.read_bytes(), tmp_path / "damaged"
    half = len(whole) // 2
    for content in (b"", whole[:half], whole[:half] + b"damage" + whole[half + 6 :]):
        damaged.write_bytes(content)
        assert "is damaged" in await refusal("restore", damaged, new)
    assert (await livemines("admin", "restore", file, "--data-dir", new)).returncode == 0


async def test_a_backup_takes_no_archive_but_the_stores_own(start_node, livemines, tmp_path):
    data, file = tmp_path / "data", tmp_path / "backup"
    elsewhere = "--database-url", f"sqlite:///{tmp_path}/other.sqlite3"
    await (await start_node("--data-dir", data)).stop()  # This leaves an archive in the folder.
    await livemines("admin", "forget-archive", "--data-dir", data)
    await start_node("--data-dir", data, *elsewhere)

    done = await livemines("admin", "backup", file, "--data-dir", data)
    assert "not this store's archive" in done.stderr
    assert not file.exists()
    done = await livemines("admin", "backup", file, "--data-dir", data, *elsewhere)
    assert done.returncode == 0, done


@pytest.mark.skipif(not shutil.which("sqlite3"), reason="There is no sqlite3")
async def test_the_command_for_sqlite_beside_ones_own_redis(start_archive_site, connect, tmp_path):
    site = await start_archive_site()
    await site.moved(game := plant_game(site.redis, (await connect(site.node)).player))
    env = {"ARCHIVE": site.url.removeprefix("sqlite:///")}
    await output_of("sh", "-c", documented(r"`(sqlite3 .*?)`"), cwd=tmp_path, env=env)
    assert await sql(f"sqlite:///{tmp_path}/copy.sqlite3", "SELECT id FROM games") == [(game,)]


@pytest.mark.long
@pytest.mark.parametrize("kind", ["One Redis", "Cluster"])
async def test_the_commands_for_ones_own_redis_and_postgresql(
    start_node, start_redis, postgres, fill, tmp_path, kind
):
    if kind == "Cluster":
        servers = (store := await Cluster(start_redis).start()).servers
        store.client = redis.RedisCluster("127.0.0.1", servers[0].port)
    else:
        servers = [store := await start_redis("--repl-diskless-sync-delay", 0)]
    env = {"REDIS_URL": store.url, "HOST_AND_PORT": f"127.0.0.1:{servers[0].port}"}
    env["PATH"] = f"{Path(postgres_program('pg_dump')).parent}:{await path_with_redis_cli()}"

    async def run(row, column, folder=tmp_path, **more):
        command = documented(
            rf"^### Your own Redis[\s\S]*?^\| {row} \|{'[^|]*[|]' * column}[^`|]*`(.*?)`"
        )
        await output_of("sh", "-c", command, cwd=folder, env=env | more)

    first, second = await postgres.new_database(), await postgres.new_database()
    node = await start_node("--redis-url", store.url, "--database-url", first, *AT_ONCE)
    check = await fill(node, store)
    await until(lambda: sql(first, "SELECT 1 FROM games"))
    await run(kind, 0)
    await run("PostgreSQL", 0, DATABASE_URL=first)
    await node.stop()

    for server in servers:
        server.client.flushall()
    await asyncio.gather(*(server.stop() for server in servers))
    for server in servers:
        (rdb,) = [*tmp_path.glob("backup.rdb"), *tmp_path.glob(f"shards/*-{server.port}-*.rdb")]
        await run("One Redis", 1, server.directory, RDB=str(rdb))
        await server.start()
    await run("PostgreSQL", 1, DATABASE_URL=second)
    if kind == "Cluster":
        await until(store.is_whole)
    await check(await start_node("--redis-url", store.url, "--database-url", second, *AT_ONCE))


async def test_the_commands_for_compose_restore_over_later_data(
    start_node, start_redis, connect, fill, tmp_path
):
    store = await start_redis("--repl-diskless-sync-delay", 0)
    node = await start_node("--redis-url", store.url)
    check = await fill(node, store)
    backup = documented(r"^docker compose exec -T redis (.*)", "compose")
    backup = backup.replace("redis-cli", f"redis-cli -p {store.port}")
    await output_of(
        "sh", "-c", backup, cwd=store.directory, env={"PATH": await path_with_redis_cli()}
    )
    later = await connect(node)

    await node.stop()
    await store.stop()
    # The image mends the owner of no file by this name, so it has to be written as `redis`.
    restore = documented(r"^docker compose run --rm -T --user redis redis (.*)", "compose")
    await output_of("sh", "-c", restore, cwd=store.directory)
    await store.start()

    await check(await node.start())
    assert (await (await connect(node)).ask("profile", player=later.id))["code"] == "not_found"


async def test_the_commands_for_compose_restore_its_archive_over_later_data(
    postgres, start_archive_site, connect, tmp_path
):
    services = (await compose_config())["services"]
    user = services["postgres"]["environment"]["POSTGRES_USER"]
    # As the image does with a new volume.
    elsewhere = await postgres.new_database()
    for statement in (f"CREATE ROLE {user} SUPERUSER LOGIN", f"CREATE DATABASE {user}"):
        await sql(elsewhere, statement)
    url = services["server"]["environment"]["LIVEMINES_DATABASE_URL"]
    site = await start_archive_site(url.replace("postgres:5432", f"127.0.0.1:{postgres.port}"))
    env = {"PGHOST": "127.0.0.1", "PGPORT": str(postgres.port)}
    env["PATH"] = f"{Path(postgres_program('initdb')).parent}:{os.environ['PATH']}"
    player = await connect(site.node)

    async def archive_a_game():
        await lose(player, site.redis, game := await player.new_game("expert"))
        await site.moved(game)
        return game

    async def as_documented(program):
        command = documented(rf"^docker compose exec -T postgres ({program} .*)", "compose")
        await output_of("sh", "-c", command, cwd=tmp_path, env=env)

    earlier = await archive_a_game()
    await as_documented("pg_dump")
    later = await archive_a_game()
    await site.node.stop()
    await as_documented("pg_restore")

    back = await connect(await site.node.start(), token=player.token)
    assert (await back.ask("replay", game=earlier))["status"] == "lost"
    assert (await back.ask("replay", game=later))["code"] == "not_found"
