"""One node, from its first connection to Redis to its last pause."""

import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import cast

from websockets.asyncio.server import ServerConnection, serve
from websockets.frames import CloseCode

from .._jobs.solver_pool import Solvers
from .._redis.client import open_redis
from .._settings import Settings
from .._supervision import supervise
from .collector import collect_forever
from .connection import Connection, Node
from .http import Http
from .limits import Limits
from .metrics import Metrics
from .quick_socket import QuickSocket
from .stores import Stores
from .wiring import Wiring

_CLOSE_SECONDS = 2

# websockets logs every page request, every port scan, and at debug level every token.
_socket_log = logging.getLogger("livemines.sockets")
_socket_log.setLevel(logging.ERROR)
_socket_log.addFilter(lambda record: record.msg != "opening handshake failed")


@asynccontextmanager
async def running_node(
    settings: Settings, url: str, listener: socket.socket
) -> AsyncIterator[None]:
    metrics = Metrics()
    async with AsyncExitStack() as stack:
        redis = await stack.enter_async_context(open_redis(url, settings, metrics.commit.observe))
        solvers = Solvers(
            settings.analysis_workers, settings.analysis_seconds, settings.analysis_queue
        )
        stack.push_async_callback(solvers.close)
        wiring = Wiring(Stores(redis), solvers, settings)
        metrics.source = lambda: (wiring.moves.stored, len(wiring.live_games.held))
        metrics.jobs = wiring.jobs
        await wiring.roster.start()
        own = {"metrics": metrics.sample_forever, "garbage_collection": collect_forever}
        for name, run in (wiring.background | own).items():
            stack.callback(supervise(name, run).cancel)

        node = Node(settings, wiring, Limits(settings), metrics)

        async def handle(websocket: ServerConnection) -> None:
            await Connection(node, cast(QuickSocket, websocket)).serve()

        server = await serve(
            handle,
            sock=listener,
            create_connection=QuickSocket,
            backlog=socket.SOMAXCONN,
            process_request=Http(
                settings.allowed_origins, redis.is_healthy, metrics.render
            ).respond,
            compression=None,  # It would more than triple the memory of each connection.
            max_size=settings.frame_bytes,
            open_timeout=settings.hello_seconds,
            close_timeout=_CLOSE_SECONDS,
            server_header=None,
            logger=_socket_log,
        )
        try:
            yield
        finally:
            # Each connection pauses its games as it closes, and its client tries another node.
            server.close(code=CloseCode.SERVICE_RESTART, reason="This node is stopping.")
            await server.wait_closed()
