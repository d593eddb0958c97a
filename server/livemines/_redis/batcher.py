"""One connection to one primary, carrying the calls of a whole loop tick as one script call."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from itertools import chain
from time import perf_counter
from typing import Any, TypeAlias

import hiredis
import msgpack
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import (
    AskError,
    NoScriptError,
    OutOfMemoryError,
    ReadOnlyError,
    ResponseError,
    TryAgainError,
)

from .._supervision import supervise
from .errors import Unavailable
from .gate import Gate, Link
from .keys import tag_of, tagged
from .script import USUAL, WHEN_FULL, Script
from .stopping import stop
from .topology import LINK_ERRORS, Address, Topology

log = logging.getLogger(__name__)

Operation: TypeAlias = tuple[Any, ...]
"""The name of an operation in the Lua script, how many keys it has, and its arguments."""

Answer: TypeAlias = Callable[[Any], None]
"""Takes a reply, or an `Unavailable`. It is called once, and never from within `add`."""

UNCHECKED = "!"
"""Before a slot's name, for the calls that go round the gate."""

_BEHIND = ResponseError("it may have lost data")
_LARGEST_BATCH = 500
_BARRIER = "#!lua flags=allow-oom\nreturn redis.call('SET', KEYS[1], '', 'PX', '60000')"
_RECONNECT_SECONDS = 0.2
_WATCHDOG_TICKS = 8


class _Batch:
    """The calls of one script run. Each is packed as it comes, while it is in the CPU's cache."""

    __slots__ = ("answers", "checked", "epoch_key", "keys", "operations")

    def __init__(self, slot: str) -> None:
        self.checked = not slot.startswith(UNCHECKED)
        self.epoch_key = tagged(slot.removeprefix(UNCHECKED), "epoch")
        self.keys: list[str] = []
        self.operations = bytearray()
        self.answers: list[Answer] = []

    def command(self, script: Script, least_epoch: int) -> tuple[Any, ...]:
        keys, least_epoch = (*self.keys, self.epoch_key), least_epoch if self.checked else 0
        return "EVALSHA", script.sha, len(keys), *keys, bytes(self.operations), least_epoch

    def deliver(self, replies: list[Any]) -> None:
        for answer, reply in zip(self.answers, replies, strict=True):
            if type(reply) is dict:
                reply = _failure(reply)
            try:
                answer(reply)
            except Exception:  # One caller's fault must not end the batcher that all of them share.
                log.exception("A reply from Redis was not taken")

    def fail(self, cause: str) -> None:
        self.deliver([Unavailable(cause) for _ in self.answers])


class Batcher:
    """Keeps one exchange in flight. A lone call leaves at once; under load, calls gather."""

    def __init__(
        self,
        topology: Topology,
        address: Address,
        gate: Gate,
        replicas: int,
        timed: Callable[[float], None],
    ) -> None:
        self.link = Link()
        self._gate = gate
        self._topology = topology
        self._address = address
        self._replicas = replicas
        self._timed = timed
        self._waiting: dict[str, list[_Batch]] = {}  # By slot.
        self._sent: list[_Batch] = []
        self._late_ticks = 0
        self._wake = asyncio.Event()
        self._down = False
        self._demoted = False
        self._complaint = ""
        self._pack = msgpack.Packer(use_bin_type=False).pack
        self._task = supervise("redis_batcher", self._run)

    def add(self, slot: str, keys: Sequence[str], operation: Operation, answer: Answer) -> None:
        if self._down:
            asyncio.get_running_loop().call_soon(answer, Unavailable("out of reach"))
            return
        packed, batches = self._pack(operation), self._waiting.get(slot)
        if batches is None:
            batches = self._waiting[slot] = [_Batch(slot)]
            self._wake.set()
        elif len(batches[-1].answers) == _LARGEST_BATCH:
            batches.append(_Batch(slot))
        batch = batches[-1]
        batch.keys += keys
        batch.operations += packed
        batch.answers.append(answer)

    async def close(self) -> None:
        await stop(self._task)

    async def _run(self) -> None:
        while True:
            connection = self._topology.connection_to(self._address)
            try:
                async with asyncio.timeout(self._topology.timeout):
                    await _load_script(connection, USUAL)
                self._down = False
                self._gate.in_doubt.set()
                await self._carry(connection)
            except LINK_ERRORS as error:
                if not self._down:
                    self._complain(str(error) or "no answer in time")
            finally:
                # From here until Redis answers again, calls fail at once instead of queueing.
                self._down, self.link = True, Link()
                unanswered = [*self._sent, *chain(*self._waiting.values())]
                self._sent, self._waiting = [], {}
                for batch in unanswered:
                    batch.fail("out of reach")
                await connection.disconnect(nowait=True)
            await asyncio.sleep(_RECONNECT_SECONDS)

    async def _carry(self, connection: AbstractConnection) -> None:
        async with asyncio.timeout(None) as deadline:
            watchdog = asyncio.create_task(self._watch(deadline))
            try:
                while True:
                    if not self._waiting:
                        self._wake.clear()
                        await self._wake.wait()
                    await self._exchange(connection)
            finally:
                watchdog.cancel()

    async def _watch(self, deadline: asyncio.Timeout) -> None:
        """Time out an exchange. Counting ticks, a node that was itself held up blames nobody."""
        self._late_ticks = 0
        while self._late_ticks <= _WATCHDOG_TICKS:
            await asyncio.sleep(self._topology.timeout / _WATCHDOG_TICKS)
            self._late_ticks += bool(self._sent)
        deadline.reschedule(0)

    async def _exchange(self, connection: AbstractConnection) -> None:
        began = perf_counter()
        self._sent = [batches.pop(0) for batches in self._waiting.values()]
        self._waiting = {slot: batches for slot, batches in self._waiting.items() if batches}

        replies = await self._run_script(connection, self._sent, USUAL)
        works = self._complaint and all(isinstance(reply, bytes) for reply in replies)
        if works and any(batch.checked for batch in self._sent):
            self._recover()
        if refused := [i for i, reply in enumerate(replies) if isinstance(reply, OutOfMemoryError)]:
            self._complain("it is full, so only reading and deleting work")
            again = await self._run_script(connection, [self._sent[i] for i in refused], WHEN_FULL)
            for i, reply in zip(refused, again, strict=True):
                replies[i] = reply

        demotion = None
        for batch, reply in zip(self._sent, replies, strict=True):
            if isinstance(reply, ResponseError):
                batch.fail("not ready")
                if isinstance(reply, ReadOnlyError):
                    demotion = reply
                elif reply is _BEHIND:
                    self._gate.in_doubt.set()
                elif not isinstance(reply, AskError | TryAgainError):  # A slot is only moving.
                    self._complain(str(reply))
            else:
                batch.deliver(msgpack.unpackb(reply, raw=True))
        self._sent, self._late_ticks = [], 0
        self._timed(perf_counter() - began)
        if demotion:
            # After a failover behind one address, only a new connection reaches the new primary.
            self._demoted = True
            raise demotion

    async def _run_script(
        self, connection: AbstractConnection, batches: list[_Batch], script: Script
    ) -> list[bytes | ResponseError]:
        replies = await self._send(connection, batches, script)
        if unrun := [i for i, reply in enumerate(replies) if isinstance(reply, NoScriptError)]:
            await _load_script(connection, script)
            again = await self._send(connection, [batches[i] for i in unrun], script)
            for i, reply in zip(unrun, again, strict=True):
                replies[i] = reply
        return replies

    async def _send(
        self, connection: AbstractConnection, batches: list[_Batch], script: Script
    ) -> list[bytes | ResponseError]:
        least_epoch = self._gate.least_epoch(self.link)
        commands = [batch.command(script, least_epoch) for batch in batches]
        if self._replicas:
            # WAIT covers only this connection's own writes. A batch that just read has none, and
            # would confirm a move that was stored earlier and has reached no replica yet.
            barrier = f"lm:{{{tag_of(batches[0].keys[0])}}}:barrier"
            commands.append(("EVAL", _BARRIER, 1, barrier))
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
        return [reply or _BEHIND for reply in replies]

    def _recover(self) -> None:
        log.warning("Redis at %s works again", self._address)
        self._complaint = ""
        if self._demoted:
            self._demoted = False
            self._topology.note_replacement()

    def _complain(self, complaint: str) -> None:
        if not self._complaint:
            log.warning("Redis at %s is unavailable: %s", self._address, complaint)
        self._complaint = complaint


def _failure(reply: dict[bytes, bytes]) -> Unavailable:
    if b"full" in reply:
        return Unavailable("full")
    log.error("Redis could not run %s: %r", reply[b"name"].decode(), reply[b"failed"])
    return Unavailable("in trouble")


async def _load_script(connection: AbstractConnection, script: Script) -> None:
    await connection.send_command("SCRIPT", "LOAD", script.source)
    await connection.read_response()
