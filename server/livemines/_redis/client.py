"""One set of connections, which follow Redis wherever it moves."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from copy import copy
from typing import Any, Self

from .._settings import StoreSettings
from .._supervision import supervise
from .caller import Caller
from .clock import Clock
from .errors import CannotStart, Unavailable
from .keys import STORE_FORMAT, central
from .pubsub import PubSub
from .retention import Retention
from .servers import Servers
from .stopping import stop
from .topology import LINK_ERRORS, Address, Topology
from .uptime import Uptime

_HEARTBEAT_SECONDS = 0.5


class Redis:
    def __init__(self, topology: Topology, caller: Caller, retention: Retention) -> None:
        self._topology = topology
        self.place = topology.place
        self.caller = caller
        self.retention = retention
        self.pubsub = PubSub(topology)
        self.clock = Clock(caller)
        self.servers = Servers(topology)
        self.uptime = Uptime(self.clock)

    def unchecked(self) -> Self:
        """This Redis without the gate, for finding out what is lost and mending it."""
        redis = copy(self)
        redis.caller = self.caller.unchecked()
        return redis

    async def is_healthy(self) -> bool:
        """Whether every primary would take a move now. A full or read-only one would not."""
        try:
            await self._on_every_primary("writable")
        except Unavailable:
            return False
        return True

    async def scan(self) -> AsyncIterator[list[str]]:
        """Every key of ours, in batches. Some may come twice."""
        for tag in self._a_tag_of_each_primary().values():
            cursor = None
            while cursor != b"0":
                cursor, keys = await self.caller.call("scan", [f"lm:{{{tag}}}"], cursor or 0)
                yield [key.decode() for key in keys]

    def _a_tag_of_each_primary(self) -> dict[Address, str]:
        return {address: tag for tag, address in self._topology.primaries.items()}

    async def _on_every_primary(self, operation: str) -> dict[Address, Any]:
        tags = self._a_tag_of_each_primary()
        calls = (self.caller.call(operation, [f"lm:{{{tag}}}"]) for tag in tags.values())
        return dict(zip(tags, await asyncio.gather(*calls), strict=True))

    async def _start(self) -> None:
        place = ", ".join(map(str, self._topology.known))
        try:
            await self._topology.discover()
            await self._topology.check_primaries()
            await self._reroute()
            await self.clock.adjust()
            stored = await self.caller.get("GET", central("format"))
        except LINK_ERRORS as error:
            cause = str(error).rstrip(".") or "it did not answer in time"
            raise CannotStart(f"Cannot use Redis at {place}: {cause}.") from None
        except Unavailable as error:
            raise CannotStart(f"Cannot use Redis at {place}. {error.message}") from None
        if stored and int(stored) > STORE_FORMAT:
            raise CannotStart(
                f"Redis at {place} holds format {int(stored)}, from a newer livemines. Upgrade."
            )

    async def _reroute(self) -> None:
        await self.caller.reroute()
        await self.pubsub.reroute()

    async def _heartbeat(self) -> None:
        while True:
            await asyncio.sleep(_HEARTBEAT_SECONDS)
            # The batchers report outages. This finds a dead connection before a move does.
            with suppress(*LINK_ERRORS, Unavailable):
                if await self._topology.discover():
                    await self._reroute()
                if await self.is_healthy():
                    await self.clock.adjust()
                    self.uptime.confirm()
                else:
                    await self._topology.change_discovery_node()


@asynccontextmanager
async def open_redis(
    url: str, settings: StoreSettings, timed: Callable[[float], None] = lambda seconds: None
) -> AsyncIterator[Redis]:
    topology = Topology(url, settings.redis_timeout_seconds)
    caller = Caller(topology, settings.redis_replicas, timed)
    redis = Redis(topology, caller, Retention(settings))
    async with AsyncExitStack() as stack:
        for part in (topology, caller, redis.pubsub):
            stack.push_async_callback(part.close)
        await redis._start()
        stack.push_async_callback(stop, supervise("redis_heartbeat", redis._heartbeat))
        yield redis
