"""Pub/sub for notifications: a message says that something changed, and the listener reads what.

Since no state travels here, a lost or repeated message does no harm. A listener is also notified
whenever its subscription is acknowledged, which covers whatever happened while it had none.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from typing import TypeAlias

from redis.asyncio.connection import AbstractConnection

from .._supervision import supervise
from .keys import tag_of
from .stopping import stop
from .topology import LINK_ERRORS, Address, Topology

Listener: TypeAlias = Callable[[bytes], None]

_PING_SECONDS = 2.0
_RECONNECT_SECONDS = 0.25


class PubSub:
    def __init__(self, topology: Topology) -> None:
        self.node = token_hex(4).encode()  # A message of just this is our own echo.
        self._topology = topology
        self._listeners: dict[str, list[Listener]] = {}
        self._links: dict[Address, _Link] = {}
        self._routes: dict[str, _Link] = {}
        self.confirmed: set[str] = set()

    def listen(self, channel: str, listener: Listener) -> None:
        if channel not in self._listeners:
            self._routes[tag_of(channel)].add(channel)
        self._listeners.setdefault(channel, []).append(listener)

    def unlisten(self, channel: str, listener: Listener) -> None:
        self._listeners[channel].remove(listener)
        if not self._listeners[channel]:
            del self._listeners[channel]
            self._routes[tag_of(channel)].remove(channel)

    def _notify(self, channel: str, message: bytes) -> None:
        if message != self.node:
            for listener in tuple(self._listeners.get(channel, ())):
                listener(message)

    async def reroute(self) -> None:
        """Follow the topology by subscribing to everything afresh."""
        primaries, old = self._topology.primaries, self._links
        self.confirmed = set()
        self._links = {
            address: _Link(self._topology, address, self.confirmed, self._notify)
            for address in set(primaries.values())
        }
        self._routes = {tag: self._links[address] for tag, address in primaries.items()}
        for channel in self._listeners:
            self._routes[tag_of(channel)].add(channel)
        for link in old.values():
            await link.close()

    async def close(self) -> None:
        for link in self._links.values():
            await link.close()


class _Link:
    """The subscriptions on one primary, renewed whenever the connection breaks."""

    def __init__(
        self,
        topology: Topology,
        address: Address,
        confirmed: set[str],
        notify: Callable[[str, bytes], None],
    ) -> None:
        self._topology = topology
        self._address = address
        self._confirmed = confirmed
        self._notify = notify
        self._channels: set[str] = set()
        self._outbox: list[tuple[str, ...]] = []
        self._wake = asyncio.Event()
        self._task = supervise("redis_pubsub", self._run)

    def add(self, channel: str) -> None:
        self._channels.add(channel)
        self._send("SSUBSCRIBE", channel)

    def remove(self, channel: str) -> None:
        self._channels.discard(channel)
        self._confirmed.discard(channel)
        self._send("SUNSUBSCRIBE", channel)

    async def close(self) -> None:
        await stop(self._task)

    def _send(self, *command: str) -> None:
        self._outbox.append(command)
        self._wake.set()

    async def _run(self) -> None:
        while True:
            connection = self._topology.connection_to(self._address)
            self._outbox = [("SSUBSCRIBE", channel) for channel in self._channels]
            try:
                async with asyncio.timeout(self._topology.timeout):
                    await connection.connect_check_health(check_health=False)
                async with asyncio.TaskGroup() as both:
                    both.create_task(self._write(connection))
                    both.create_task(self._read(connection))
            except* LINK_ERRORS:
                pass  # The batcher to the same server reports an outage.
            finally:
                self._confirmed -= self._channels
                await connection.disconnect(nowait=True)
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _write(self, connection: AbstractConnection) -> None:
        while True:
            self._wake.clear()
            # The ping makes a link that has silently died show itself.
            commands, self._outbox = self._outbox or [("PING",)], []
            await connection.send_packed_command(connection.pack_commands(commands), False)
            with suppress(TimeoutError):
                async with asyncio.timeout(_PING_SECONDS):
                    await self._wake.wait()

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            async with asyncio.timeout(_PING_SECONDS + self._topology.timeout):
                push = await connection.read_response()
            if not isinstance(push, list) or (channel := push[1].decode()) not in self._channels:
                continue
            if push[0] == b"smessage":
                self._notify(channel, push[2])
            elif push[0] == b"ssubscribe":
                self._confirmed.add(channel)
                self._notify(channel, b"")
            elif push[0] == b"sunsubscribe":  # Redis ends a subscription when its slot moves.
                self._confirmed.discard(channel)
                self._send("SSUBSCRIBE", channel)
