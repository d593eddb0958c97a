"""One node, from its first connection to Redis to its last pause."""

import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from .._jobs.solver_pool import Solvers
from .._redis.client import open_redis
from .._settings import Settings
from .._supervision import supervise
from .collector import collect_forever
from .connection import Connection, Node
from .http import create_app
from .http_server import serving
from .limits import Limits
from .metrics import Metrics
from .sockets import Sockets
from .stores import open_stores
from .wiring import Wiring


@asynccontextmanager
async def running_node(
    settings: Settings, url: str, listener: socket.socket
) -> AsyncIterator[None]:
    metrics = Metrics()
    async with AsyncExitStack() as stack:
        redis = await stack.enter_async_context(open_redis(url, settings, metrics.commit.observe))
        await redis.servers.check()
        stores = await stack.enter_async_context(open_stores(redis, settings, "node"))
        solvers = Solvers(
            settings.analysis_workers, settings.analysis_seconds, settings.analysis_queue
        )
        stack.push_async_callback(solvers.close)
        limits = Limits(settings)
        wiring = Wiring(stores, solvers, limits, settings)
        metrics.source = lambda: (wiring.games.moves.stored, len(wiring.games.live.held))
        metrics.backups = wiring.backups
        metrics.jobs = wiring.jobs
        metrics.players = wiring.people.roster.count
        for start in wiring.starting:
            await start()
        own: dict[str, Callable[[], Awaitable[object]]] = {
            "metrics": metrics.sample_forever,
            "redis_metrics": lambda: metrics.sample_redis_forever(redis),
            "database_metrics": lambda: metrics.sample_database_forever(stores.database),
            "garbage_collection": collect_forever,
        }
        for name, run in (wiring.background | own).items():
            stack.callback(supervise(name, run).cancel)

        node = Node(settings, wiring, limits, metrics)
        sockets = Sockets(settings, lambda websocket: Connection(node, websocket).serve())
        app = create_app(
            wiring.routers, wiring.previews, limits, settings, redis.is_healthy, metrics.render
        )
        async with serving(app, sockets, listener, settings.hello_seconds):
            yield
