import asyncio
import gzip

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.boards import CORNER
from tests.support.processes import until
from tests.support.programs import ROOT


async def raw(node, method, path):
    """The head and all that follows it, as sent. A client library would tidy both path and body."""
    reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
    writer.write(f"{method} {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    return head.decode(), body


@pytest.mark.parametrize("path", ["/", "/?from=a-link", "/main.js", "/nothing"])
async def test_every_response_has_a_strict_policy(node, path):
    _, headers, _ = await node.get(path)
    rules = (rule.split() for rule in headers["Content-Security-Policy"].split(";"))
    policy = {name: sources for name, *sources in rules}
    for name in ("default-src", "base-uri", "form-action", "frame-ancestors"):
        assert policy[name] == ["'none'"]
    assert {source for sources in policy.values() for source in sources} == {"'none'", "'self'"}
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "no-referrer"


async def test_a_file_is_compressed_on_request_and_not_sent_twice(node):
    status, headers, page = await node.get("/")
    assert (status, headers.get_content_type()) == (200, "text/html")
    assert page == (ROOT / "client_web/index.html").read_bytes()
    assert gzip.decompress((await node.get("/", {"Accept-Encoding": "gzip, br"}))[2]) == page
    assert (await node.get("/", {"If-None-Match": headers["ETag"]}))[::2] == (304, b"")
    assert (await node.get("/main.js", {"If-None-Match": headers["ETag"]}))[0] == 200


@pytest.mark.parametrize("path", ["/", "/healthz", "/nothing"])
async def test_head_is_get_without_the_body(node, path):
    head, body = await raw(node, "GET", path)
    assert f"Content-Length: {len(body)}\r\n" in head + "\r\n"
    assert await raw(node, "HEAD", path) == (head, b"")


@pytest.mark.parametrize("path", ["/__init__.py", "/../pyproject.toml", "/%2e%2e/run", "/app/"])
async def test_only_the_clients_files_are_served(node, path):
    assert (await raw(node, "GET", path))[0].startswith("HTTP/1.1 404")


async def test_other_methods_and_a_plain_get_of_the_socket_are_refused(node):
    status, headers, _ = await node.get("/", method="DELETE")
    assert (status, headers["Allow"]) == (405, "GET, HEAD")
    assert (await node.get("/ws"))[0] == 426
    assert (await node.get("/healthz"))[::2] == (200, b"ok\n")


async def test_a_page_may_connect_only_from_its_own_or_an_allowed_origin(connect, start_node):
    node = await start_node("--allowed-origins", "https://Friend.example/, http://localhost:3000")
    for origin in (node.url, "https://friend.example", "http://localhost:3000"):
        await connect(node, headers={"Origin": origin})
    strangers = "null", "http://friend.example", "http://127.0.0.1:1", f"{node.url}.example"
    for origin in strangers:
        with pytest.raises(InvalidStatus, match="403"):
            await connect(node, headers={"Origin": origin})


async def test_the_metrics_count_what_happens(connect, start_node):
    node = await start_node()
    player, spectator = await connect(node), await connect(node)
    game = await player.new_game(layout=CORNER)
    commits = await node.metric("livemines_commit_seconds_count")
    for x in range(3):
        await player.move(game, "flag", x, 0)
    await player.move(game, "flag", 0, 0, n=1)
    await spectator.move(game, "flag", 0, 0, n=1)

    assert await node.metric("livemines_connections") == 2
    assert await node.metric("livemines_games") == 1
    assert await node.metric("livemines_moves_total") == 3
    assert await node.metric("livemines_refusals_total", code="forbidden") == 1
    assert await node.metric("livemines_commit_seconds_count") >= commits + 3
    await until(lambda: node.metric("livemines_loop_lag_seconds_count"), "a sample of the lag")
    await spectator.close()
    await node.reaches("livemines_connections", 1)
