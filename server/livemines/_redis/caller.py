"""Runs the Lua script's operations, each on the primary that holds its keys."""

import asyncio
from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from typing import Any, Self, TypeAlias

from .batcher import UNCHECKED, Answer, Batcher, Operation
from .errors import Unavailable
from .gate import Gate, Link
from .keys import TAGS, tag_of
from .topology import Address, Topology

Command: TypeAlias = tuple[Any, ...]
"""A Redis command whose second item is its only key."""
Check: TypeAlias = tuple[Command, bytes | int]
"""A command that reads one value, and what it gave before."""


class Caller:
    def __init__(self, topology: Topology, replicas: int, timed: Callable[[float], None]) -> None:
        self._topology = topology
        self.gate = Gate()
        self._mark = ""
        self._open_batcher = partial(
            Batcher, topology, gate=self.gate, replicas=replicas, timed=timed
        )
        self._batchers: dict[Address, Batcher] = {}
        self._routes: dict[str, Batcher] = {}
        self._new_future = asyncio.get_running_loop().create_future

    def unchecked(self) -> Self:
        """The same connections without the gate, for finding out what is lost and mending it."""
        caller = copy(self)
        caller._mark = UNCHECKED
        return caller

    def links(self) -> dict[str, Link]:
        """The present connection for each tag that has an epoch. One server needs only one."""
        return {
            tag: self._routes[tag].link for tag in TAGS[: None if self._topology.sharded else 1]
        }

    def call(self, operation: str, keys: Sequence[str], *arguments: Any) -> asyncio.Future[Any]:
        """Run one operation atomically. The keys share a tag, and no argument is None."""
        waiter = self._new_future()
        self.send(keys, (operation, len(keys), *arguments), partial(_settle, waiter))
        return waiter

    def run(self, *commands: Command, even_when_full: bool = False) -> asyncio.Future[list[Any]]:
        """Run plain commands atomically. A missing value comes back as False.

        A full Redis refuses them all if any of them can take memory. `even_when_full` is for the
        small writes that reading or deleting depends on.
        """
        return self.call("commands", [c[1] for c in commands], commands, even_when_full)

    def run_if_exists(
        self, key: str, *commands: Command, even_when_full: bool = False
    ) -> asyncio.Future[list[Any]]:
        """Like `run`, but with no effect and no replies when the key is gone."""
        keys = [key, *(c[1] for c in commands)]
        return self.call("commands_if_exists", keys, commands, even_when_full)

    def run_if(
        self, checks: Sequence[Check], *commands: Command, even_when_full: bool = False
    ) -> asyncio.Future[bool]:
        """Like `run`, but only if every check still gives the same. Gives whether it ran."""
        keys = [*(reading[1] for reading, _ in checks), *(c[1] for c in commands)]
        return self.call("commands_if", keys, checks, commands, even_when_full)

    def post(self, *commands: Command) -> None:
        """Like `run`, for writes that are repeated anyway and may be lost."""
        self.send([c[1] for c in commands], ("commands", len(commands), commands), _ignore)

    async def get(self, *command: Any) -> Any:
        return (await self.run(command))[0]

    def send(self, keys: Sequence[str], operation: Operation, answer: Answer) -> None:
        """Like `call`, but answering by a callback, which spares a future and a loop tick."""
        # A single server has no slots to keep apart, so all of a tick goes in one batch.
        tag = tag_of(keys[0]) if self._topology.sharded else TAGS[0]
        self._routes[tag].add(self._mark + tag, keys, operation, answer)

    async def reroute(self) -> None:
        """Follow the topology: open batchers to new primaries, and close the others."""
        primaries, old = self._topology.primaries, self._batchers
        self._batchers = {
            address: old.pop(address) if address in old else self._open_batcher(address)
            for address in set(primaries.values())
        }
        self._routes.update((tag, self._batchers[address]) for tag, address in primaries.items())
        for batcher in old.values():
            await batcher.close()

    async def close(self) -> None:
        for batcher in self._batchers.values():
            await batcher.close()


def _settle(waiter: asyncio.Future[Any], reply: Any) -> None:
    if waiter.done():
        return
    if isinstance(reply, Unavailable):
        waiter.set_exception(reply)
    else:
        waiter.set_result(reply)


def _ignore(reply: Any) -> None:
    pass
