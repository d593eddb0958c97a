"""`livemines serve`."""

import argparse
import errno
import os
import socket
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from functools import partial

import ifaddr

from .._redis.errors import CannotStart
from .._settings import Settings
from .flags import add_flags, read_settings
from .subcommands import Subcommands

_PORT_SECONDS = 3


def add_parser(subcommands: Subcommands) -> None:
    summary = "Run the server and its web client."
    parser = subcommands.add_parser("serve", help=summary, description=summary)
    add_flags(parser, Settings)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> None:
    # Imported late, so that --help and the other commands start quickly.
    from .._archive.location import database_url_of
    from .._redis.private import private_redis
    from .._web.node import running_node
    from .._web.process import run_process, stop_signal
    from .._web.workers import running_workers

    settings = read_settings(arguments, Settings)
    # The variable may stand, since compose gives it to its Redis and to the nodes alike.
    if settings.redis_url and "appendfsync" in arguments:
        raise CannotStart(
            "--appendfsync is for the private Redis. With --redis-url, set `appendfsync` in that "
            "Redis's own configuration."
        )
    database_url_of(settings)

    async def serve(listener: socket.socket) -> None:
        async with AsyncExitStack() as stack:
            if settings.redis_url:
                url = settings.redis_url.get_secret_value()
            else:
                redis = private_redis(settings.data_dir, settings.appendfsync)
                url = await stack.enter_async_context(redis)
            running = running_workers if settings.workers > 1 else running_node
            await stack.enter_async_context(running(settings, url, listener))
            stop = stop_signal()
            _announce(listener, settings)
            await stop.wait()

    with _listen(settings.host, settings.port) as listener:
        run_process(serve(listener), settings.log_level)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return _when_free(
            partial(socket.create_server, (host, port), family=family, dualstack_ipv6=host == "::")
        )
    except (OSError, ValueError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "that is not an address of this machine"
        raise CannotStart(
            f"Cannot listen on {host} port {port}: {cause}. Choose another --port or --host."
        ) from None


def _when_free(listen: Callable[[], socket.socket]) -> socket.socket:
    """After kill -9, the former server's workers take a moment to let go of the port."""
    deadline = time.monotonic() + _PORT_SECONDS
    while True:
        try:
            return listen()
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() > deadline:
                raise
        time.sleep(0.05)


def _announce(listener: socket.socket, settings: Settings) -> None:
    host, port = listener.getsockname()[:2]
    everywhere = host in ("0.0.0.0", "::")
    shown = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    lines = [f"livemines is at http://{shown}:{port}"]
    if everywhere:
        lines += [
            f"Friends on your network can open http://{a}:{port}" for a in _network_addresses()
        ]
    if not settings.redis_url:
        lines.append(f"Games are kept in {settings.data_dir}")
    print("\n".join(lines), flush=True)


def _network_addresses() -> list[str]:
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    outward = [
        ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))
    ]
    return outward or [socket.gethostname()]
