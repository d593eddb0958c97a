"""The commands in the manual, run as they are written there."""

import os
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
import redis

from tests.deploy.stack import compose_config
from tests.support.archives import postgres_program, sql
from tests.support.boards import CORNER, lose, plant_win
from tests.support.processes import output_of
from tests.support.programs import ROOT, path_with_redis_cli, valkey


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


@pytest.mark.parametrize("program", ["redis", pytest.param("valkey", marks=pytest.mark.long)])
async def test_a_private_redis_is_restored_from_a_live_backup_or_a_copy(
    start_node, fill, tmp_path, program
):
    env = {"DATA": str(data := tmp_path / "data"), "RESTORED": str(tmp_path / "restored")}
    env["PATH"] = await path_with_redis_cli()
    if program == "valkey":
        env["PATH"] = f"{(await valkey()).parent}:{env['PATH']}"
    node = await start_node("--data-dir", data, env=env)
    with redis.Redis(unix_socket_path=(data / "redis.socket-path").read_text()) as client:
        check = await fill(node, SimpleNamespace(client=client))

    for command in (documented(r"^(redis-cli -s .*)"), documented(r"^(mkdir .*)")):
        await output_of("sh", "-c", command, cwd=tmp_path, env=env)
    await node.stop()
    shutil.copytree(data, tmp_path / "copy")
    shutil.rmtree(data)

    for folder in ("restored", "copy"):
        await check(await start_node("--data-dir", tmp_path / folder, env=env))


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
