"""`serve` with no Redis URL."""

import os
import signal
import sys

import psutil
import pytest
from redis import Redis

from tests.support.boards import CORNER
from tests.support.processes import free_port, has_ended, output_of, run, until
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
    with Redis(unix_socket_path=(data / "redis.socket-path").read_text()) as client:
        assert client.config_get("appendfsync") == {"appendfsync": "always"}
    assert data.stat().st_mode & 0o077 == 0

    assert await node.stop() == 0

    await until(lambda: all(map(has_ended, children)), "Redis to end")
    assert (await check(await node.start()))["status"] == "paused"


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.long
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
    node = await start_node("--data-dir", tmp_path / "data")
    check = await leave_a_game(connect, node)
    redis_of(node).kill()
    await until(lambda: "is being restarted" in node.log, "the node to notice")
    await until(node.is_healthy, "the node to recover")
    await check(node)


@pytest.mark.long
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


def path_with_wrapped_redis(folder, program, before):
    """PATH, led by a `redis-server` that first runs a line of shell."""
    (wrapper := folder / "redis-server").write_text(f'#!/bin/sh\n{before}\nexec {program} "$@"\n')
    wrapper.chmod(0o755)
    return f"{folder}:{os.environ['PATH']}"


@pytest.mark.long
async def test_a_locale_that_is_not_installed_does_not_stop_it(start_node, tmp_path):
    path = f"{(await valkey()).parent}:{os.environ['PATH']}"
    env = {"PATH": path, "LANG": "xx_XX.UTF-8", "LC_ALL": "", "LC_COLLATE": ""}
    assert await (await start_node("--data-dir", tmp_path / "data", env=env)).is_healthy()


@pytest.mark.skipif(sys.platform != "linux", reason="It needs /dev/full")
async def test_a_full_disk_at_the_first_start_is_named(refusal_to_serve, tmp_path):
    (tmp_path / "redis.socket-path").symlink_to("/dev/full")
    assert f"{tmp_path}: No space left" in await refusal_to_serve("--data-dir", tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's file size")
async def test_a_full_disk_loses_no_acknowledged_move(connect, start_node, redis_program, tmp_path):
    env = {"PATH": path_with_wrapped_redis(tmp_path, redis_program, "trap '' XFSZ")}
    node = await start_node("--data-dir", tmp_path / "data", env=env)
    player = await connect(node)
    game = await player.new_game(layout=CORNER)
    await player.move(game, "flag", 0, 0)
    redis_of(node).rlimit(psutil.RLIMIT_FSIZE, (1, 1))
    answer = await player.move(game, "flag", 1, 0)
    assert await node.stop() == 0

    back = await connect(await node.start(), token=player.token)
    state = await back.ask("watch", game=game)
    assert state["rows"][0] == ("FF##" if answer["type"] == "update" else "F###")


async def test_a_zeroed_tail_is_dropped_and_other_damage_names_its_repair(
    connect, start_node, refusal_to_serve, tmp_path
):
    node = await start_node("--data-dir", data := tmp_path / "my data")
    check = await leave_a_game(connect, node)
    await node.stop()
    (file,) = data.glob("appendonlydir/*.incr.aof")

    file.write_bytes(file.read_bytes() + b"*3\r\n$3\r\nSE" + bytes(100_000))
    await check(await node.start())
    assert "Removed 100000 zero bytes" in node.log
    await node.stop()

    file.write_bytes(file.read_bytes() + b"damaged\r\n")
    repair = (await refusal_to_serve("--data-dir", data)).split("`")[1]
    await output_of("sh", "-c", repair, input="y\n")
    await check(await node.start())


@pytest.mark.long
async def test_a_frozen_redis_holds_up_neither_admin_nor_a_stop(
    connect, start_node, livemines, tmp_path
):
    flags = "--data-dir", tmp_path, "--redis-timeout-seconds", 0.5
    node = await start_node(*flags)
    check = await leave_a_game(connect, node)
    (redis := redis_of(node)).suspend()
    assert "did not answer" in (await livemines("admin", "find", "Ann", *flags)).stderr
    assert await node.stop() == 0
    assert has_ended(redis)
    assert "killed" not in node.log
    await check(await node.start())
