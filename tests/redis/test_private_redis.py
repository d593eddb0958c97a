"""`serve` with no Redis URL."""

import os
import signal
import sys

import pytest

from tests.support.boards import CORNER
from tests.support.processes import free_port, has_ended, run, until
from tests.support.programs import valkey


def redis_of(node):
    (redis,) = (p for p in node.descendants if p.name() in ("redis-server", "valkey-server"))
    return redis


async def leave_a_game(connect, node):
    """Gives a check that a node, this one or a later one, still has the game."""
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    await player.move(game, "reveal", 1, 0)

    async def check(node):
        back = await connect(node, token=player.token)
        state = await back.ask("watch", game=game)
        assert state["rows"][0] == "#1##"
        return state

    return check


async def test_games_outlast_a_stop_and_nothing_is_left_running(connect, start_node, tmp_path):
    node = await start_node("--data-dir", data := tmp_path / "data")
    assert f"Games are kept in {data}" in node.log
    check = await leave_a_game(connect, node)
    children = node.descendants
    assert not redis_of(node).net_connections("inet")
    assert data.stat().st_mode & 0o077 == 0

    assert await node.stop() == 0

    await until(lambda: all(map(has_ended, children)), "Redis to end")
    assert (await check(await node.start()))["status"] == "paused"


@pytest.mark.parametrize("workers", [1, 2])
async def test_starting_straight_after_kill_9_just_works(connect, start_node, tmp_path, workers):
    # Too long for a unix socket, and awkward for a URL and a shell.
    data = tmp_path / ("my games? 100% #1 " * 6)
    node = await start_node("--data-dir", data, "--workers", workers)
    check = await leave_a_game(connect, node)
    children = node.descendants
    await node.kill()
    await check(await node.start())
    await until(lambda: all(map(has_ended, children)), "the orphans to end")


async def test_a_redis_that_dies_is_started_again(connect, start_node, tmp_path):
    node = await start_node("--data-dir", tmp_path / "data", "--appendfsync", "always")
    check = await leave_a_game(connect, node)
    redis_of(node).kill()
    await until(lambda: "is being restarted" in node.log, "the node to notice")
    await until(node.is_healthy, "the node to recover")
    await check(node)


async def test_a_directory_in_use_is_refused_and_its_server_unharmed(
    connect, start_node, refusal_to_serve, tmp_path
):
    node = await start_node("--data-dir", tmp_path)
    check = await leave_a_game(connect, node)
    assert f"{tmp_path} is in use by another" in await refusal_to_serve("--data-dir", tmp_path)
    await check(node)


async def test_a_directory_that_cannot_be_used_is_named(refusal_to_serve, tmp_path):
    (file := tmp_path / "file").touch()
    assert f"data directory {file}: File exists" in await refusal_to_serve("--data-dir", file)
    (tmp_path / "appendonly.aof").write_text("damaged\n")
    assert f"See {tmp_path}/redis.log" in await refusal_to_serve("--data-dir", tmp_path)


async def test_valkey_steps_in_when_path_has_no_redis_7_and_reads_its_data(
    connect, start_node, tmp_path
):
    await valkey()
    node = await start_node("--data-dir", data := tmp_path / "data")
    check = await leave_a_game(connect, node)
    await node.stop()
    (too_old := tmp_path / "redis-server").write_text("#!/bin/sh\necho Redis server v=6.2.14\n")
    too_old.chmod(0o755)

    later = await start_node("--data-dir", data, env={"PATH": str(tmp_path)})

    assert redis_of(later).name() == "valkey-server"
    await check(later)
    await later.stop()
    await check(await node.start())


def bare_machine(tmp_path):
    return {"PATH": os.devnull, "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path / "cache")}


@pytest.mark.long
async def test_valkey_is_fetched_once_on_a_bare_machine(connect, start_node, tmp_path):
    node = await start_node("--data-dir", tmp_path / "data", env=bare_machine(tmp_path))
    assert redis_of(node).exe().startswith(str(tmp_path))
    check = await leave_a_game(connect, node)
    await node.stop()
    await check(await node.start())
    assert node.log.count("Fetching valkey-server") == 1


async def test_a_failed_fetch_names_the_other_ways(tmp_path):
    closed = f"http://127.0.0.1:{free_port()}"
    offline = {"HTTPS_PROXY": closed, "https_proxy": closed, "NO_PROXY": "", "no_proxy": ""}
    command = sys.executable, "-m", "livemines", "serve", "--port", 0, "--data-dir", tmp_path
    done = await run(*command, env=bare_machine(tmp_path) | offline, timeout=120)
    fetching, refusal = done.stderr.splitlines()
    assert (done.returncode, fetching[:22]) == (1, "Fetching valkey-server")
    assert refusal.startswith("livemines: Could not fetch valkey-server: ")
    assert "Install Redis 7 or later, pass --redis-url" in refusal


@pytest.mark.parametrize(("pressed", "workers"), [(signal.SIGINT, 1), (signal.SIGHUP, 2)])
async def test_ctrl_c_or_a_closed_terminal_stops_it_cleanly(
    connect, start_node, tmp_path, pressed, workers
):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # In case this runs under nohup.
    node = await start_node("--data-dir", tmp_path / "data", "--workers", workers)
    signal.signal(signal.SIGHUP, inherited)
    await leave_a_game(connect, node)
    player = await connect(node)
    await player.new_game("expert", no_guess=True)  # This sets a solver starting.

    for child in node.descendants:
        if os.getpgid(child.pid) == os.getpgrp():
            child.send_signal(pressed)
    assert await node.end(pressed) == 0

    assert await player.closed() == 1012
    assert len(node.log.splitlines()) == 2
