import asyncio
import json
import re
import ssl
import sys
from contextlib import suppress
from importlib.metadata import requires

import psutil
import pytest
from packaging.requirements import Requirement

from livemines._settings import Settings
from livemines._web.http_server import _KEEP_ALIVE_SECONDS
from tests.deploy.stack import (
    COMMAND,
    DOCKERFILE,
    HEALTH_CHECK,
    Caddy,
    caddy_config,
    compose_config,
)
from tests.support.boards import CORNER
from tests.support.processes import free_port, http_get, output_of, run, until
from tests.support.programs import ROOT, path_with_redis_cli
from tests.support.wire import Wire


def published(config):
    services = config["services"].items()
    return [(n, p["published"], p["target"]) for n, s in services for p in s.get("ports", [])]


async def test_only_caddy_is_published():
    config = await compose_config()
    redis, server, caddy = (config["services"][name] for name in ("redis", "server", "caddy"))
    assert published(config) == [("caddy", "8000", 80)]
    assert [(v["type"], v["target"]) for v in redis["volumes"]] == [
        ("volume", "/data"),
        ("bind", redis["entrypoint"][1]),
    ]
    postgres = config["services"]["postgres"]
    assert [(v["type"], v["target"]) for v in postgres["volumes"]] == [
        ("volume", "/var/lib/postgresql")
    ]
    assert postgres["networks"] == redis["networks"]
    assert not redis["networks"].keys() & caddy["networks"].keys()
    assert server["deploy"]["replicas"] == 2
    assert server["depends_on"]["redis"]["condition"] == "service_healthy"
    assert "\nUSER livemines\n" in DOCKERFILE.rpartition("FROM")[2]
    assert config["networks"]["front"]["enable_ipv6"]


def test_the_images_data_is_on_a_volume(monkeypatch):
    (volume,) = re.findall(r"^VOLUME (.*)", DOCKERFILE, re.M)
    assert "useradd --create-home --uid 10001 livemines" in DOCKERFILE
    monkeypatch.setenv("HOME", "/home/livemines")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert Settings().data_dir.is_relative_to(volume)


async def test_its_redis_syncs_each_write_and_starts_after_a_damaged_tail(start_redis):
    service = (await compose_config())["services"]["redis"]
    script = ROOT / "deploy" / service["entrypoint"][1].lstrip("/")
    redis = await start_redis(*service["command"][1:])
    path = await path_with_redis_cli()
    redis.command[:0] = "env", "-C", redis.directory, f"PATH={path}", "sh", script
    assert redis.client.config_get("appendfsync") == {"appendfsync": "always"}
    (file,) = redis.directory.glob("appendonlydir/*.incr.aof")
    begun = b"*1\r\n$5\r\nMULTI\r\n*2\r\n$4\r\nINCR\r\n$4\r\ncuts\r\n"
    tails = bytes(100_000), b"*3\r\n$3\r\nSE" + bytes(4096), begun + bytes(4096), b"junk\r\n", b""
    for cuts, tail in enumerate(tails, 1):
        assert redis.client.incr("cuts") == cuts
        await redis.kill()
        file.write_bytes(file.read_bytes() + tail)
        await redis.start()
    assert int(redis.client.get("cuts")) == len(tails)

    await redis.kill()
    file.write_bytes(damaged := b"junk\r\n" + file.read_bytes() * 100_000)
    assert (await run(*redis.command)).returncode == 1
    assert file.stat().st_size == len(damaged)


async def test_caddy_drops_an_idle_connection_before_a_node_does():
    adapted = json.dumps(await caddy_config((await compose_config())["services"]["caddy"]))
    idle_ns = re.findall(r'"idle_timeout": (\d+)', adapted)
    assert len(idle_ns) == adapted.count('"reverse_proxy"') > 0
    assert max(map(int, idle_ns)) / 1e9 < _KEEP_ALIVE_SECONDS


async def test_every_line_of_the_example_takes_effect():
    example = re.sub(r"^#(?=LIVEMINES_)", "", (ROOT / ".env.example").read_text(), flags=re.M)
    config = await compose_config(example)
    redis, server, caddy = (config["services"][name] for name in ("redis", "server", "caddy"))
    given = server["environment"]
    assert given["LIVEMINES_REDIS_URL"] == "rediss://:password@redis.example:6379"
    assert given["LIVEMINES_TRUSTED_PROXIES"].endswith("fc00::/7,192.0.2.0/24,2001:db8::/32")
    assert given["LIVEMINES_DATABASE_URL"] == "postgresql://mines:password@db.example/mines"
    assert given["LIVEMINES_DEMO_BOTS"] == "2"
    assert "everysec" in redis["command"]
    assert not config["networks"]["front"].get("enable_ipv6")
    ports = [f"{port['published']}/{port['protocol']}" for port in caddy["ports"]]
    assert ports == ["80/tcp", "443/tcp", "443/udp"]
    adapted = await caddy_config(caddy)
    (site,) = adapted["apps"]["http"]["servers"].values()
    assert (site["listen"], site["routes"][0]["match"]) == ([":443"], [{"host": ["mines.example"]}])
    assert site["trusted_proxies"]["ranges"] == ["192.0.2.0/24", "2001:db8::/32"]


def test_the_image_pins_every_dependency_within_its_range():
    lines = (ROOT / "deploy/requirements.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    for needed in map(Requirement, requires("livemines")):
        if "extra" not in str(needed.marker):
            assert versions[needed.name] in needed.specifier


class Stack:
    def __init__(self, redis, caddy, start_node, services):
        self.redis, self.caddy, self.nodes, self.node_port = redis, caddy, [], free_port()
        self._start_node, self._services = start_node, services

    async def add_node(self):
        host = f"127.0.0.{len(self.nodes) + 2}"
        loopback = {"0.0.0.0": host, "8000": self.node_port}
        assert COMMAND[:2] == ["livemines", "serve"]
        env = self._services["server"]["environment"] | {"LIVEMINES_GUESTS_PER_HOUR": "3"}
        env["LIVEMINES_REDIS_URL"] = env["LIVEMINES_REDIS_URL"].replace(
            "redis:6379", f"127.0.0.1:{self.redis.port}"
        )
        env["LIVEMINES_DATABASE_URL"] = self.redis.database_url
        env["LIVEMINES_BACKUP_DIR"] = str(self.redis.directory / "backups")
        env["LIVEMINES_TRUSTED_PROXIES"] += ",127.0.0.1"
        flags = (loopback.get(word, word) for word in COMMAND[2:])
        node = await self._start_node(*flags, env=env)
        node.url = f"http://{host}:{self.node_port}"
        self.nodes.append(node)
        self.caddy.names.addresses.append(host)
        return node

    async def passes_health_check(self, node):
        check = HEALTH_CHECK[2].replace("127.0.0.1:8000", node.url.removeprefix("http://"))
        return (await run(sys.executable, HEALTH_CHECK[1], check)).returncode == 0


@pytest.fixture
def start_stack(start_redis, start_node, cleanup, tmp_path):
    async def start(host, replicas=None, dotenv=""):
        if sys.platform != "linux":
            pytest.skip("Only Linux has more loopback addresses than one")
        services = (await compose_config(dotenv))["services"]
        redis = await start_redis(*services["redis"]["command"][1:])
        check = services["redis"]["healthcheck"]["test"][1]
        check = check.replace("redis-cli", f"redis-cli -p {redis.port}")
        await output_of("sh", "-c", check, env={"PATH": await path_with_redis_cli()})
        stack = Stack(redis, Caddy(tmp_path), start_node, services)
        for _ in range(replicas or services["server"]["deploy"]["replicas"]):
            await stack.add_node()
        cleanup(stack.caddy.close)
        await stack.caddy.start(services["caddy"], host, stack.node_port)
        return stack

    return start


async def test_the_stack_spreads_players_grows_and_outlives_a_node(start_stack, cleanup):
    stack = await start_stack("")
    url = f"http://127.0.0.1:{stack.caddy.port}"

    async def visit(address="127.0.0.9", **headers):
        socket = f"ws://127.0.0.1:{stack.caddy.port}/ws"
        options = {"origin": url, "local_addr": (address, 0), "additional_headers": headers}
        cleanup((wire := await Wire.open(socket, **options)).close)
        return wire

    async def spectate_until_one_is_on(node):
        async def landed():
            spectators.append(wire := await (await visit()).hello(token=player.token))
            await wire.ask("watch", game=game, preview=True)
            return await node.metric("livemines_connections")

        await until(landed, "a connection to that node")

    statuses = [(await asyncio.to_thread(http_get, url + p))[0] for p in ("/", "/metrics?all")]
    assert statuses == [200, 404]
    player, spectators = await (await visit()).hello(), []
    game = await player.new_game(layout=CORNER)
    (doomed,) = [node for node in stack.nodes if await node.metric("livemines_connections")]
    await stack.add_node()
    for node in stack.nodes:
        await spectate_until_one_is_on(node)
    await player.move(game, "flag", 0, 0)
    for spectator in spectators:
        await spectator.expect("update", cells=[[0, 0, "F"]])

    await doomed.kill()
    await player.closed()
    for n in range(2, 12):
        back = await (await visit()).hello(token=player.token)
        assert (await back.move(game, "flag", 1, 0, n=n))["version"] >= n

    # Each of two nodes lets in three guests from an address, whatever it claims to be.
    claims = [await visit("127.0.0.10", **{"X-Forwarded-For": f"192.0.2.{i}"}) for i in range(7)]
    assert "rate_limited" in [(await wire.ask("hello", protocol=1)).get("code") for wire in claims]
    for i in range(7):
        await (await visit(f"127.0.0.{20 + i}")).hello()

    assert await stack.passes_health_check(stack.nodes[-1])
    await stack.redis.kill()
    assert not await stack.passes_health_check(stack.nodes[-1])


@pytest.mark.long
async def test_behind_a_cdn_each_visitor_has_their_own_address(start_stack, cleanup):
    stack = await start_stack("", 1, "LIVEMINES_TRUSTED_PROXIES=192.0.2.1,127.0.0.9")

    async def answers(peer, visitors):
        for visitor in visitors:
            options = {"local_addr": (peer, 0), "additional_headers": {"X-Forwarded-For": visitor}}
            wire = await Wire.open(f"ws://127.0.0.1:{stack.caddy.port}/ws", **options)
            cleanup(wire.close)
            yield (await wire.ask("hello", protocol=1))["type"]

    visitors, limited = [f"2001:db8:{i}::1" for i in range(4)], ["welcome"] * 3 + ["error"]
    assert [answer async for answer in answers("127.0.0.9", visitors)] == ["welcome"] * 4
    assert [answer async for answer in answers("127.0.0.9", ["198.51.100.1"] * 4)] == limited
    assert [answer async for answer in answers("127.0.0.10", visitors)] == limited


@pytest.mark.long
async def test_a_frozen_node_is_passed_over_and_then_avoided(start_stack, cleanup):
    stack = await start_stack("")
    place = f"127.0.0.1:{stack.caddy.port}"
    (frozen := stack.nodes[0]).freeze()
    for _ in stack.nodes:
        cleanup((wire := await Wire.open(f"ws://{place}/ws")).close)
        await wire.hello()

    def waiting():
        sockets = psutil.net_connections("tcp4")
        address = "127.0.0.2", stack.node_port
        return {it.raddr for it in sockets if it.laddr == address and it.raddr}

    tried = waiting()
    assert tried
    for _ in range(4):
        assert (await asyncio.to_thread(http_get, f"http://{place}/"))[0] == 200
    assert waiting() <= tried
    await frozen.kill()


async def test_a_site_with_a_name_is_played_over_https(start_stack, cleanup):
    caddy = (await start_stack("localhost", replicas=1)).caddy
    place = f"localhost:{caddy.port}"

    async def certified():
        with suppress(OSError):
            trust = ssl.create_default_context(cafile=caddy.authority)
            return await Wire.open(f"wss://{place}/ws", ssl=trust, origin=f"https://{place}")

    cleanup((player := await until(certified, "Caddy's certificate")).close)
    await player.hello()
    assert (await player.move(await player.new_game("expert"), "reveal", 4, 4))["version"] == 1
