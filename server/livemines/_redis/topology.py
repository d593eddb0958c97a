"""Which Redis server holds which tag, for a single server, Sentinel and Cluster alike.

redis-py's own Cluster client retries scripts, stalls every shard behind a frozen one and polls
its subscriptions in turn. So its plain connections are used, and this says where they go.
"""

import asyncio
import re
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, SSLConnection, parse_url
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.crc import key_slot
from redis.exceptions import RedisError

from .errors import CannotStart
from .keys import TAGS

LINK_ERRORS = (RedisError, OSError, TimeoutError)
_DEFAULT_PORT = 6379
_DEFAULT_SENTINEL_PORT = 26379


class Address(NamedTuple):
    host: str
    port: int | None = None  # None for a unix socket, whose path is in `host`.

    def __str__(self) -> str:
        return self.host if self.port is None else f"{self.host}:{self.port}"


class Topology:
    def __init__(self, url: str, timeout: float) -> None:
        self.timeout = timeout
        self.sharded = False
        self.primaries: dict[str, Address] = {}
        self._replaced = False
        self._service: str | None = None
        self._discovery_node: AbstractConnection | None = None
        self._options: dict[str, Any]
        self._discovery_node_options: dict[str, Any]
        try:
            parts = urlsplit(url)
            if parts.scheme != "unix" and "@" in url and "@" not in parts.netloc:
                raise ValueError("a bare / ? or # would turn some of the password into the host")
            if re.match(r"rediss?\+sentinel://", url):
                self._read_sentinel_url(url)
            else:
                self._options = self._discovery_node_options = dict(parse_url(url))
                path = self._options.pop("path", None)
                host = self._options.pop("host", "localhost")
                port = self._options.pop("port", _DEFAULT_PORT)
                self.known = [Address(path) if path else Address(host, port)]
            self._connection_to(self.known[0], self._options)
            # Where the URL leads, without its secrets. A service outlasts its Sentinels.
            self.place = f"{self._service or self.known[0]}/{self._options.get('db', 0)}"
        except (ValueError, TypeError, RedisError):
            # The cause is left out, since it may quote a password.
            raise CannotStart(
                "The Redis URL cannot be read. Write redis://[:password@]host:port, rediss://…, "
                "unix://path or redis+sentinel://host:port,host:port/service, "
                "with special characters in the password percent-encoded."
            ) from None

    def _read_sentinel_url(self, url: str) -> None:
        parts = urlsplit(url)
        login, at, hosts = parts.netloc.rpartition("@")
        service, _, database = parts.path.strip("/").partition("/")
        if not service:
            raise ValueError("no service")
        self._service = unquote(service)
        self.known = [
            Address(place.hostname or "", place.port or _DEFAULT_SENTINEL_PORT)
            for place in (urlsplit(f"//{host}") for host in hosts.split(","))
        ]
        scheme = parts.scheme.removesuffix("+sentinel")
        self._options = dict(parse_url(f"{scheme}://{login}{at}/{database}?{parts.query}"))
        self._options.pop("sentinel_password", None)
        self._discovery_node_options = self._options | {
            "db": 0,
            "username": None,
            "password": parse_qs(parts.query).get("sentinel_password", [None])[0],
        }

    def connection_to(self, address: Address) -> AbstractConnection:
        """A connection that is not yet open. It never retries and never times out by itself."""
        return self._connection_to(address, self._options)

    def _connection_to(self, address: Address, options: dict[str, Any]) -> AbstractConnection:
        place = {"path": address.host} if address.port is None else address._asdict()
        options = (
            options
            | place
            | {
                "protocol": 2,
                "decode_responses": False,
                "retry": Retry(NoBackoff(), 0),
                "socket_timeout": None,
                "socket_connect_timeout": self.timeout,
            }
        )
        connection: AbstractConnection = options.pop("connection_class", Connection)(**options)
        return connection

    def note_replacement(self) -> None:
        """Another server has taken over an address, so older connections to it lead astray."""
        self._replaced = True

    async def discover(self) -> bool:
        """Ask where the primaries are now. Returns whether any has moved."""
        if self._replaced:
            self._replaced = False
            return True
        if self.primaries and not (self.sharded or self._service):
            return False
        for tries_left in reversed(range(len(self.known))):
            try:
                async with asyncio.timeout(self.timeout):
                    primaries = await self._ask_discovery_node()
                break
            except LINK_ERRORS:
                await self.change_discovery_node()
                if not tries_left:
                    raise
        moved, self.primaries = primaries != self.primaries, primaries
        return moved

    async def change_discovery_node(self) -> None:
        """Ask another server next time. This one may be cut off, and its answers out of date."""
        await self.close()
        self.known.append(self.known.pop(0))

    async def check_primaries(self) -> None:
        """Fail, in Redis's own words, unless every primary would run a script that deletes."""
        for address in set(self.primaries.values()):
            connection = self.connection_to(address)
            try:
                async with asyncio.timeout(self.timeout):
                    await _ask(connection, "EVAL", "#!lua flags=allow-oom\nreturn 1", "0")
            finally:
                await connection.disconnect(nowait=True)

    async def _ask_discovery_node(self) -> dict[str, Address]:
        address = self.known[0]
        self._discovery_node = self._discovery_node or self._connection_to(
            address, self._discovery_node_options
        )
        ask = partial(_ask, self._discovery_node)
        if self._service:
            if not (found := await ask("SENTINEL", "get-master-addr-by-name", self._service)):
                raise RedisError(f"Sentinel knows no service named {self._service!r}")
            return dict.fromkeys(TAGS, Address(found[0].decode(), int(found[1])))
        if not self.sharded:
            await ask("PING")  # This names a missing password more plainly than HELLO does.
            greeting = await ask("HELLO")
            about = dict(zip(greeting[::2], greeting[1::2], strict=True))
            if int(about[b"version"].split(b".")[0]) < 7:
                raise RedisError(f"it is version {about[b'version'].decode()}, and 7 is needed")
            if about[b"mode"] == b"sentinel":
                raise RedisError("it is a Sentinel: use redis+sentinel://host:port/service")
            if about[b"mode"] != b"cluster":
                await self.close()
                return dict.fromkeys(TAGS, address)
            self.sharded = True
        return self._read_slots(await ask("CLUSTER", "SLOTS"), address)

    def _read_slots(self, ranges: list[Any], asked: Address) -> dict[str, Address]:
        primaries: dict[str, Address] = {}
        for first, last, *servers in ranges:
            shard = [self._address_of(server, asked) for server in servers]
            self.known += [address for address in shard if address not in self.known]
            primaries |= {tag: shard[0] for tag in TAGS if first <= key_slot(tag.encode()) <= last}
        if len(primaries) < len(TAGS):
            raise RedisError("the Cluster does not cover every slot")
        return primaries

    def _address_of(self, server: list[Any], asked: Address) -> Address:
        host, port, about = *server[:2], server[3] if len(server) > 3 else []
        if self._options.get("connection_class") is SSLConnection:
            # A certificate names the host. Redis gives the IP first, unless it is told otherwise.
            host = dict(zip(about[::2], about[1::2], strict=True)).get(b"hostname") or host
        return Address(host.decode() if host else asked.host, port)

    async def close(self) -> None:
        discovery_node, self._discovery_node = self._discovery_node, None
        if discovery_node:
            await discovery_node.disconnect(nowait=True)


async def _ask(connection: AbstractConnection, *command: str) -> Any:
    await connection.send_command(*command)
    return await connection.read_response()
