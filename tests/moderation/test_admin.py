import asyncio
import os
import sys

from tests.support.boards import plant_win


async def times(wire, **query):
    board = await wire.ask("leaderboard", **{"level": "beginner"} | query)
    return [(row["name"], row["time_ms"]) for row in board["rows"]]


async def test_a_removed_result_stays_gone_and_the_next_best_steps_up(
    connect, empty_site, livemines, start_node
):
    redis, node = empty_site
    player = await connect(node, name="Ann")
    best = (await plant_win(player, redis, "beginner", 5000))["game"]
    await plant_win(player, redis, "beginner", 8000)
    assert (await livemines("admin", "--redis-url", redis.url, "remove", best)).returncode == 0

    fresh = await connect(await start_node("--redis-url", redis.url), token=player.token)
    assert "removed" in (await fresh.ask("watch", game=best))["result"]["unranked"]
    assert "removed" in (await fresh.ask("replay", game=best))["result"]["unranked"]
    for query in ({}, {"period": "today"}, {"no_flag": True}):
        assert await times(player, **query) == [("Ann", 8000)]


async def test_a_ban_takes_effect_at_once_and_can_be_undone(connect, empty_site, livemines):
    redis, node = empty_site
    player, other = await connect(node, name="Ann"), await connect(node)
    await plant_win(player, redis, "beginner", 5000)

    assert "is banned" in (await livemines("admin", "ban", "ANN", "--redis-url", redis.url)).stdout
    assert await player.closed() == 4401
    assert await times(other) == await times(other, period="week") == []
    again = await connect(node, hello=False)
    assert "banned" in (await again.ask("hello", protocol=1, token=player.token))["message"]

    for answer in "is no longer banned", "was not banned":
        said = await livemines("admin", "unban", player.id, "--redis-url", redis.url)
        assert answer in said.stdout
    assert await times(await connect(node, token=player.token)) == [("Ann", 5000)]


async def test_a_programs_win_is_listed_with_its_reasons(connect, empty_site, livemines):
    redis, node = empty_site
    won = await plant_win(await connect(node, name="Swift"), redis, "expert", 25_009)
    listed = await livemines("admin", "suspicious", "--redis-url", redis.url)
    assert listed.stdout.startswith(won["game"])
    assert "machine's rhythm" in listed.stdout
    found = await livemines("admin", "find", won["game"], "--redis-url", redis.url)
    assert found.stdout.startswith("Swift")
    assert "expert: won 1 of 1, rank 1" in found.stdout
    assert "25.00 s" in listed.stdout
    assert "25.00 s" in found.stdout


async def test_admin_reaches_a_private_redis_running_or_not(
    connect, start_node, livemines, tmp_path
):
    where = "--data-dir", tmp_path / "data"
    assert "no livemines data" in (await livemines("admin", "find", "Rude", *where)).stderr
    node = await start_node(*where)
    player = await connect(node, name="Rude")
    await livemines("admin", "rename", "rude", "Polite", *where)
    assert (await player.expect("welcome"))["player"]["name"] == "Polite"

    await node.stop()
    missing = await livemines("admin", "find", "Rude", *where)
    assert (missing.returncode, missing.stderr.count("\n")) == (1, 1)
    assert player.id in (await livemines("admin", "find", "Polite", *where)).stdout


async def test_a_reader_that_closes_the_pipe_causes_no_error(empty_site):
    redis, _ = empty_site
    reading, writing = os.pipe()
    os.close(reading)
    command = sys.executable, "-m", "livemines", "admin", "audit", "--redis-url", redis.url
    command += "--database-url", redis.database_url
    process = await asyncio.create_subprocess_exec(
        *command, stdout=writing, stderr=asyncio.subprocess.PIPE
    )
    os.close(writing)
    _, complaint = await process.communicate()
    assert (process.returncode, complaint) == (0, b"")
