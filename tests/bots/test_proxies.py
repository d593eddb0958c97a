"""`livemines.client` on a machine that has a proxy."""

import sys

from livemines.client import connect
from tests.support.processes import free_port, run


async def test_loopback_goes_past_the_proxy_and_socks_says_what_it_needs(node, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "")
    for scheme in ("http", "socks5"):
        monkeypatch.setenv("ws_proxy", f"{scheme}://127.0.0.1:{free_port()}")
        for host in ("127.0.0.1", "localhost"):
            async with connect(f"{host}:{node.port}") as client:
                assert await client.new_game("beginner")

    # python-socks is here only because a development tool needs it.
    without = (
        "import sys; sys.modules['python_socks'] = None; import livemines._cli.main as m; m.main()"
    )
    done = await run(sys.executable, "-c", without, "bot", "mines.invalid")
    assert "Traceback" not in done.stderr
    assert "pip install 'python-socks[asyncio]'" in done.stderr
