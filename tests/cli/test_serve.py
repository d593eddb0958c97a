"""What `serve` says as it starts, or cannot."""

import re
import socket

import pytest

from livemines._redis.keys import STORE_FORMAT, central
from tests.support.processes import free_port


async def test_it_prints_one_address_and_then_stays_quiet(connect, start_node):
    node = await start_node()
    await node.get("/")
    await node.get("/nothing")
    with socket.create_connection(("127.0.0.1", node.port)) as stray:
        stray.sendall(b"not HTTP at all\r\n\r\n")
    player = await connect(node)
    await player.move(await player.new_game("beginner"), "reveal", 4, 4)
    player.socket.transport.abort()
    assert await node.stop() == 0
    assert node.log == f"livemines is at {node.url}\n"


async def test_on_every_address_it_also_prints_one_for_friends(start_node):
    node = await start_node(env={"LIVEMINES_HOST": "0.0.0.0"})
    assert f"livemines is at {node.url}\n" in node.log
    assert re.search(rf"Friends on your network can open http://(?!127\.)\S+:{node.port}", node.log)


async def test_a_taken_port_is_named_before_anything_is_made(refusal_to_serve, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        said = await refusal_to_serve("--port", port, "--data-dir", tmp_path / "data")
    assert f"port {port}: Address already in use" in said
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("workers", [1, 2])
async def test_an_unreachable_redis_is_named(refusal_to_serve, workers):
    place = f"127.0.0.1:{free_port()}"
    said = await refusal_to_serve("--redis-url", f"redis://{place}", "--workers", workers)
    assert said.startswith(f"livemines: Cannot use Redis at {place}: ")


async def test_a_redis_that_cannot_hold_games_is_refused_with_the_cause(
    refusal_to_serve, start_redis
):
    redis = await start_redis()
    flags = "--redis-url", redis.url, "--redis-timeout-seconds", 1
    redis.client.set(central("format"), STORE_FORMAT + 1)
    assert "from a newer livemines" in await refusal_to_serve(*flags)
    redis.client.replicaof("127.0.0.1", free_port())
    assert "replica" in await refusal_to_serve(*flags)
    redis.freeze()
    assert "did not answer in time" in await refusal_to_serve(*flags)


@pytest.mark.parametrize(
    ("flags", "env", "cause"),
    [
        (["--redis-url", "localhost:6379"], {}, "Write redis://"),
        (["--redis-url", "redis://127.0.0.1:1", "--appendfsync", "always"], {}, "private Redis"),
        (["--trusted-proxies", "10.0.0.0/8,caddy"], {}, "--trusted-proxies: "),
        ([], {"LIVEMINES_RATE_LIMITS": "no"}, "LIVEMINES_RATE_LIMITS: Input should be 'on' or"),
    ],
)
async def test_a_bad_setting_is_named_as_it_was_given(refusal_to_serve, flags, env, cause):
    assert cause in await refusal_to_serve(*flags, env=env)


async def test_a_misspelt_variable_is_named_but_none_of_composes(start_node):
    composes = {"DOMAIN": "mines.example", "IPV6": "false", "APPENDFSYNC": "always", "PORT": "80"}
    given = composes | {"REDDIS_URL": "redis://:hush@redis"}
    node = await start_node(env={f"LIVEMINES_{name}": value for name, value in given.items()})
    assert node.complaints == [
        "livemines: LIVEMINES_REDDIS_URL is no setting, and is ignored. "
        "Did you mean LIVEMINES_REDIS_URL?"
    ]
