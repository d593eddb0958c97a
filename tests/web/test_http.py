import asyncio
import gzip
import re

import brotli
import pytest
from websockets.exceptions import InvalidStatus

from tests.support.boards import CORNER
from tests.support.processes import until
from tests.support.programs import ROOT


async def raw(node, method, path):
    """The head and all that follows it, as sent. A client library would tidy both path and body."""
    reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
    writer.write(
        f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode()
    )
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    return re.sub(r"date: .*\r\n", "", head.decode()), body


async def static_prefix(node):
    return re.search(r'src="(/static/\w+/)main.js"', (await node.get("/"))[2].decode())[1]


@pytest.mark.parametrize("path", ["/", "/?from=a-link", "/icon.svg", "/nothing", "/ws"])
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
    assert headers["Cache-Control"] == "no-cache"
    assert gzip.decompress((await node.get("/", {"Accept-Encoding": "gzip"}))[2]) == page
    assert brotli.decompress((await node.get("/", {"Accept-Encoding": "gzip, br"}))[2]) == page
    assert (await node.get("/", {"If-None-Match": headers["ETag"]}))[::2] == (304, b"")
    assert (await node.get("/icon.svg", {"If-None-Match": headers["ETag"]}))[0] == 200


@pytest.mark.parametrize("path", ["/", "/healthz", "/nothing"])
async def test_head_is_get_without_the_body(node, path):
    head, body = await raw(node, "GET", path)
    assert f"content-length: {len(body)}\r\n" in head + "\r\n"
    assert await raw(node, "HEAD", path) == (head, b"")


@pytest.mark.parametrize("path", ["/__init__.py", "/../pyproject.toml", "/%2e%2e/run", "/app/"])
async def test_only_the_clients_files_are_served(node, path):
    for prefix in ("", (await static_prefix(node)).rstrip("/")):
        assert (await raw(node, "GET", prefix + path))[0].startswith("HTTP/1.1 404")


async def test_a_releases_files_are_cached_for_ever_and_no_other_releases_are_served(node):
    status, headers, script = await node.get(f"{await static_prefix(node)}main.js")
    assert (status, script) == (200, (ROOT / "client_web/main.js").read_bytes())
    assert "immutable" in headers["Cache-Control"]
    status, headers, _ = await node.get("/static/0123456789ab/main.js")
    assert (status, headers["Cache-Control"]) == (404, "no-cache")
    for path in ("/icon.svg", "/icon-192.png", "/icon-512.png", "/manifest.webmanifest"):
        status, headers, _ = await node.get(path)
        assert (status, headers["Cache-Control"]) == (200, "no-cache")


async def test_a_screens_address_is_the_page_and_any_other_is_not_found(node):
    def without_preview(page):
        return re.sub(rb"\s*<meta property=.*", b"", page)

    page = without_preview((await node.get("/"))[2])
    for path in ("/replay/abc", "/race/", "/follow/abc?bare"):
        status, _, body = await node.get(path)
        assert (status, without_preview(body)) == (200, page)
    assert (await node.get("/replay/abc/def", {"Accept": "text/html"}))[::2] == (404, page)
    assert (await node.get("/docs"))[0] == 404


async def test_one_connection_serves_many_requests_and_can_then_be_upgraded(node):
    reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
    for _ in range(2):
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert (await reader.readuntil(b"\r\n\r\nok\n")).startswith(b"HTTP/1.1 200")
    writer.write(
        b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    assert (await reader.readline()).startswith(b"HTTP/1.1 101")
    writer.close()


async def test_large_cookies_get_in_but_endless_headers_do_not(connect, node):
    cookies = {"Cookie": "; ".join(f"other{i}={'x' * 4000}" for i in range(20))}
    assert (await node.get("/", cookies))[0] == 200
    assert (await (await connect(node, headers=cookies)).ask("ping"))["type"] == "pong"
    reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
    writer.write(b"GET / HTTP/1.1\r\nCookie: ".ljust(256 * 1024 + 1, b"x"))
    assert (await reader.read()).startswith(b"HTTP/1.1 431")
    writer.close()


async def test_a_request_that_never_ends_is_cut_off_and_none_holds_up_a_stop(connect, start_node):
    node = await start_node("--hello-seconds", 3)
    player = await connect(node)
    request = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
    idle, slow = [await asyncio.open_connection("127.0.0.1", node.port) for _ in range(2)]
    for reader, writer in (idle, slow):
        writer.write(request + b"\r\n")
        await reader.readuntil(b"ok\n")
    slow[1].write(request)
    assert await slow[0].read() == b""
    assert not idle[0].at_eof()
    assert (await player.ask("ping"))["type"] == "pong"
    assert await node.stop() == 0
    assert (await player.closed(), await idle[0].read()) == (1012, b"")
    assert "ERROR" not in node.log
    for _, writer in (idle, slow):
        writer.close()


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
