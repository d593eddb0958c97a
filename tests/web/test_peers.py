"""Telling visitors from the proxies that they come through."""

import pytest
from fastapi import Request

from livemines._settings import Settings
from livemines._web.peers import Peers


def sent_by(address):
    return {"X-Forwarded-For": address}


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "is_proxy"),
    [
        ("192.0.2.1", ["192.0.2.2"], "192.0.2.1", False),
        ("10.0.0.1", [], "10.0.0.1", False),
        ("10.0.0.1", ["192.0.2.9, 192.0.2.2", "10.0.0.2"], "192.0.2.2", False),
        ("::ffff:10.0.0.1", ["192.0.2.2"], "192.0.2.2", False),
        ("10.0.0.1", ["2001:db8::1:2"], "2001:db8::/64", False),
        ("10.0.0.1", ["203.0.113.9:51234"], "203.0.113.9", False),
        ("10.0.0.1", ["[2001:db8::1]:443"], "2001:db8::/64", False),
        ("10.0.0.1", ["192.168.0.7"], "192.168.0.7", False),
        ("10.0.0.1", ["192.0.2.9, unknown"], "10.0.0.1", True),
        ("10.0.0.1", ["192.0.2.9, 192.168.0.7"], "192.168.0.7", True),
        ("172.17.0.1", ["192.0.2.9"], "172.17.0.1", True),
        ("::ffff:127.0.0.1", ["192.0.2.9"], "127.0.0.1", True),
    ],
)
def test_the_client_is_the_nearest_hop_that_is_no_trusted_proxy(peer, forwarded, client, is_proxy):
    headers = [("X-Forwarded-For", value) for value in forwarded]
    assert Peers(Settings(trusted_proxies="10.0.0.0/8")).client(peer, headers) == (client, is_proxy)


async def test_an_unlisted_proxy_is_named_once_and_no_ban_closes_it(empty_site, connect, livemines):
    redis, node = empty_site
    cheat = await connect(node, headers={"X-Real-IP": "192.0.2.1"})
    ban = "ban", cheat.id, "--address-hours", 1
    assert (await livemines("admin", "--redis-url", redis.url, *ban)).returncode == 0
    await connect(node)
    await connect(node, headers=sent_by("192.0.2.2"))
    (warning,) = [line for line in node.complaints if "--trusted-proxies" in line]
    assert "127.0.0.1 forwards requests" in warning

    # A ban of someone on the proxy's own machine does not reach those behind it.
    ban = "ban", (await connect(node)).id, "--address-hours", 1
    await livemines("admin", "--redis-url", redis.url, *ban)
    newcomer = await connect(node, hello=False)
    assert (await newcomer.ask("hello", protocol=1))["code"] == "forbidden"
    await connect(node, headers=sent_by("192.0.2.3"))


async def test_metrics_are_not_served_through_a_proxy(start_node):
    node = await start_node("--trusted-proxies", "127.0.0.1")
    assert (await node.get("/metrics"))[0] == 200
    for headers in (sent_by("127.0.0.1"), {"Forwarded": "for=192.0.2.1"}, {"X-Real-IP": "::1"}):
        status, _, body = await node.get("/metrics", headers)
        assert (status, b"livemines_" in body) == (403, False)


@pytest.mark.parametrize(
    ("peer", "may"),
    [("::1", True), ("::ffff:127.0.0.1", True), ("10.1.2.3", True), ("10.2.0.1", False)],
)
def test_metrics_are_for_loopback_and_the_listed_networks(peer, may):
    request = Request({"type": "http", "client": (peer, 1), "headers": []})
    assert Peers(Settings(metrics_networks="10.1.0.0/16")).may_read_metrics(request) is may
    assert Peers(Settings()).may_read_metrics(request) is ("10." not in peer)
