"""One connection to one primary, carrying the calls of a whole loop tick as one script call."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from hashlib import sha1
from importlib.resources import files
from time import perf_counter
from typing import Any, TypeAlias

import hiredis
import msgpack
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AskError, NoScriptError, OutOfMemoryError, ResponseError, TryAgainError

from .errors import Unavailable
from .keys import tag_of
from .stopping import stop
from .topology import LINK_ERRORS, Address, Topology

log = logging.getLogger(__name__)

Answer: TypeAlias = Callable[[Any], None]
"""Takes a reply, or an `Unavailable`. It is called once, and never from within `add`."""

Call: TypeAlias = tuple[Sequence[str], tuple[Any, ...], Answer]
"""The keys; the operation's name, key count and arguments; and who takes the reply."""

_SOURCES = ("prologue", "commands", "logs", "names", "history", "rankings", "dispatch")
_SCRIPT = b"".join(files(__package__).joinpath(f"lua/{name}.lua").read_bytes() for name in _SOURCES)
_SHA = sha1(_SCRIPT, usedforsecurity=False).hexdigest()
_LARGEST_BATCH = 500
_BARRIER_MS = 60_000
_RECONNECT_SECONDS = 0.2


class Lane:
    """Keeps one exchange in flight. A lone call leaves at once; under load, calls gather."""

    def __init__(
        self, topology: Topology, address: Address, replicas: int, timed: Callable[[float], None]
    ) -> None:
        self._topology = topology
        self._address = address
        self._replicas = replicas
        self._timed = timed
        self._waiting: dict[str, list[Call]] = {}
        self._sent: list[list[Call]] = []
        self._wake = asyncio.Event()
        self._down = False
        self._complaint = ""
        self._pack = msgpack.Packer(use_bin_type=False).pack
        self._task = asyncio.create_task(self._run())

    def add(self, slot: str, call: Call) -> None:
        if self._down:
            asyncio.get_running_loop().call_soon(_fail, [call], "out of reach")
        elif calls := self._waiting.get(slot):
            calls.append(call)
        else:
            self._waiting[slot] = [call]
            self._wake.set()

    async def close(self) -> None:
        await stop(self._task)

    async def _run(self) -> None:
        while True:
            connection = self._topology.connection_to(self._address)
            try:
                async with asyncio.timeout(self._topology.timeout):
                    await _load_script(connection)
                self._down = False
                while True:
                    if not self._waiting:
                        self._wake.clear()
                        await self._wake.wait()
                    async with asyncio.timeout(self._topology.timeout):
                        await self._exchange(connection)
            except LINK_ERRORS as error:
                if not self._down:
                    self._complain(str(error) or "no answer in time")
            finally:
                # From here until Redis answers again, calls fail at once instead of queueing.
                self._down = True
                for calls in (*self._sent, *self._waiting.values()):
                    _fail(calls, "out of reach")
                self._sent, self._waiting = [], {}
                await connection.disconnect(nowait=True)
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _exchange(self, connection: AbstractConnection) -> None:
        began = perf_counter()
        waiting, self._waiting = self._waiting, {}
        self._sent = [calls[:_LARGEST_BATCH] for calls in waiting.values()]
        for slot, calls in waiting.items():
            if len(calls) > _LARGEST_BATCH:
                self._waiting[slot] = calls[_LARGEST_BATCH:]

        replies = await self._send(connection, self._sent)
        if unrun := [i for i, reply in enumerate(replies) if isinstance(reply, NoScriptError)]:
            await _load_script(connection)
            again = await self._send(connection, [self._sent[i] for i in unrun])
            for i, reply in zip(unrun, again, strict=True):
                replies[i] = reply

        for calls, reply in zip(self._sent, replies, strict=True):
            if isinstance(reply, ResponseError):
                _fail(calls, "full" if isinstance(reply, OutOfMemoryError) else "not ready")
                if not isinstance(reply, AskError | TryAgainError):  # A slot is only moving.
                    self._complain(str(reply))
            else:
                _deliver(calls, msgpack.unpackb(reply, raw=True))
        if self._complaint and all(isinstance(reply, bytes) for reply in replies):
            log.warning("Redis at %s works again", self._address)
            self._complaint = ""
        self._sent = []
        self._timed(perf_counter() - began)

    async def _send(
        self, connection: AbstractConnection, batches: list[list[Call]]
    ) -> list[bytes | ResponseError]:
        commands: list[Any] = []
        for calls in batches:
            keys = [key for call in calls for key in call[0]]
            operations = self._pack([call[1] for call in calls])
            commands.append(("EVALSHA", _SHA, len(keys), *keys, operations))
        if self._replicas:
            # WAIT covers only this connection's own writes. A batch that just read has none, and
            # would vouch for a move that was stored earlier and has reached no replica yet.
            barrier = f"lm:{{{tag_of(keys[0])}}}:barrier"
            commands.append(("SET", barrier, "", "PX", _BARRIER_MS))
            commands.append(("WAIT", self._replicas, int(self._topology.timeout * 500)))
        await connection.send_packed_command(b"".join(map(hiredis.pack_command, commands)), False)
        replies: list[Any] = []
        for _ in commands:
            try:
                replies.append(await connection.read_response())
            except ResponseError as error:
                replies.append(error)
        if self._replicas:
            *replies, written, confirmed = replies
            if isinstance(written, ResponseError):
                return [written] * len(batches)
            if not (isinstance(confirmed, int) and confirmed >= self._replicas):
                return [ResponseError("too few replicas confirmed a write")] * len(batches)
        return replies

    def _complain(self, complaint: str) -> None:
        if not self._complaint:
            log.warning("Redis at %s is unavailable: %s", self._address, complaint)
        self._complaint = complaint


async def _load_script(connection: AbstractConnection) -> None:
    await connection.send_command("SCRIPT", "LOAD", _SCRIPT)
    await connection.read_response()


def _deliver(calls: list[Call], replies: list[Any]) -> None:
    for (_, operation, answer), reply in zip(calls, replies, strict=True):
        if type(reply) is dict:
            log.error("Redis could not run %s: %r", operation[0], reply.get(b"failed"))
            reply = Unavailable("in trouble")
        try:
            answer(reply)
        except Exception:  # One caller's fault must not end the lane that all of them share.
            log.exception("The reply to %s was not taken", operation[0])


def _fail(calls: list[Call], cause: str) -> None:
    _deliver(calls, [Unavailable(cause) for _ in calls])
