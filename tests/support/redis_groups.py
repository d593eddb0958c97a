"""Redis under Sentinel and Redis Cluster, as real processes that can fail over."""

import asyncio
from contextlib import suppress
from urllib.parse import urlencode

from redis import RedisError
from redis.crc import key_slot

from .processes import RedisServer, free_port, until

_REPLICATION = "--repl-diskless-sync-delay", 0, "--repl-ping-replica-period", 1


def is_primary(server):
    with suppress(RedisError):
        return server.running and server.client.role()[0] == b"master"


def is_replica_in_step(server):
    with suppress(RedisError):
        return server.client.info("replication").get("master_link_status") == "up"


class _Group:
    """`start_redis` is the fixture. `options` and `client_options` go to every server."""

    def __init__(self, start_redis, *options, password=None, certificate=None, **client_options):
        guarded = ("--requirepass", password, "--masterauth", password) if password else ()
        self._password = password
        self._login = f":{password}@" if password else ""
        self._certificate = client_options["certificate"] = certificate
        self._scheme = "rediss" if certificate else "redis"
        self._query = {"ssl_ca_certs": certificate} if certificate else {}
        self._start = lambda *more: start_redis(
            *_REPLICATION, *guarded, *options, *more, password=password, **client_options
        )
        self.servers = []

    @property
    def primaries(self):
        return list(filter(is_primary, self.servers))


class Sentinels(_Group):
    """A primary, a replica, and three Sentinels."""

    async def start(self, cleanup, sentinel_password=None):
        primary = await self._start()
        self.servers = [primary, await self._start("--replicaof", "127.0.0.1", primary.port)]
        await until(lambda: is_replica_in_step(self.servers[1]), "the replica")
        settings = [
            f"sentinel monitor mines 127.0.0.1 {primary.port} 2",
            "sentinel down-after-milliseconds mines 1000",
            "sentinel failover-timeout mines 4000",
            f"sentinel auth-pass mines {self._password}" if self._password else "",
            f"requirepass {sentinel_password}" if sentinel_password else "",
        ]
        self.sentinels = []
        for i in range(3):
            program, directory = primary.command[0], primary.directory / f"sentinel-{i}"
            sentinel = RedisServer(
                program, directory, password=sentinel_password, certificate=self._certificate
            )
            own = [f"{k} {v}" for k, v in (sentinel.listening | {"dir": directory}).items()]
            file = directory / "sentinel.conf"
            file.write_text("\n".join([*own, "logfile redis.log", *settings, ""]))
            sentinel.command = [program, file, "--sentinel"]
            cleanup(sentinel.kill)
            self.sentinels.append(await sentinel.start())
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)
        query = self._query | (
            {"sentinel_password": sentinel_password} if sentinel_password else {}
        )
        self.url = f"{self._scheme}+sentinel://{self._login}{hosts}/mines?{urlencode(query)}"
        return self

    def can_fail_over(self):
        views = [s.client.info("sentinel")["master0"] for s in self.sentinels if s.running]
        agreed = {f"127.0.0.1:{server.port}" for server in self.primaries}
        return any(map(is_replica_in_step, self.servers)) and all(
            ({view["address"]}, view["status"], view["slaves"], view["sentinels"])
            == (agreed, "ok", 1, 3)
            for view in views
        )

    def holder_of(self, key):
        sentinel = next(sentinel for sentinel in self.sentinels if sentinel.running)
        address = sentinel.client.info("sentinel")["master0"]["address"]
        return next(server for server in self.servers if address.endswith(f":{server.port}"))


class Cluster(_Group):
    """Three shards, each with a replica if asked."""

    async def start(self, replicas=False, node_timeout_ms=2000):
        buses = [free_port() for _ in range(6 if replicas else 3)]
        options = (
            *("--cluster-enabled", "yes", "--cluster-node-timeout", node_timeout_ms),
            *("--cluster-replica-validity-factor", 0, "--cluster-allow-replica-migration", "no"),
        )
        self.servers = await asyncio.gather(
            *(self._start(*options, "--cluster-port", bus) for bus in buses)
        )
        for i, server in enumerate(self.servers[:3]):
            _cluster(server, "ADDSLOTSRANGE", 16384 * i // 3, 16384 * (i + 1) // 3 - 1)
            _cluster(server, "SET-CONFIG-EPOCH", i + 1)
        for i, server in enumerate(self.servers):
            for other, bus in zip(self.servers[:i], buses, strict=False):
                _cluster(server, "MEET", "127.0.0.1", other.port, bus)
        await until(self.is_whole, "the Cluster to form")
        for primary, replica in zip(self.servers, self.servers[3:], strict=False):
            _cluster(replica, "REPLICATE", _cluster(primary, "MYID"))
        if replicas:
            await until(self.can_fail_over, "the replicas")
        place = f"127.0.0.1:{self.servers[0].port}"
        self.url = f"{self._scheme}://{self._login}{place}?{urlencode(self._query)}"
        return self

    def is_whole(self):
        return all(b"cluster_state:ok" in _cluster(server, "INFO") for server in self.servers)

    def can_fail_over(self):
        slots = [shard for server in self.servers for shard in _cluster(server, "SLOTS")]
        return (
            self.is_whole()
            and sum(map(bool, map(is_replica_in_step, self.servers))) == 3
            and all(len(shard) == 4 for shard in slots)
        )

    def holder_of(self, key):
        slot = key_slot(key.encode())
        for server in self.servers:
            with suppress(RedisError):
                for first, last, (_, port, *_), *_ in _cluster(server, "SLOTS"):
                    if first <= slot <= last:
                        return next(server for server in self.servers if server.port == port)
        raise RedisError(f"No server holds {key}")

    async def move_slot(self, key, pause=0.0):
        """Move a key's slot to another shard as `redis-cli --cluster reshard` does."""
        slot, source = key_slot(key.encode()), self.holder_of(key)
        others = [server for server in self.primaries if server is not source]
        target, login = others[0], ("AUTH", self._password) if self._password else ()
        _cluster(target, "SETSLOT", slot, "IMPORTING", _cluster(source, "MYID"))
        _cluster(source, "SETSLOT", slot, "MIGRATING", _cluster(target, "MYID"))
        while keys := _cluster(source, "GETKEYSINSLOT", slot, 10):
            place = "127.0.0.1", target.port
            source.client.execute_command("MIGRATE", *place, "", 0, 5000, *login, "KEYS", *keys)
            await asyncio.sleep(pause)
        for server in (target, source, *others[1:]):
            _cluster(server, "SETSLOT", slot, "NODE", _cluster(target, "MYID"))


def _cluster(server, *words):
    return server.client.execute_command("CLUSTER", *words)
