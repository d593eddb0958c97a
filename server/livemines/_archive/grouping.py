"""Writes, or reads, that arrive at about the same time, made in one transaction."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from _livemines_core.refusal import Refusal

T = TypeVar("T")
R = TypeVar("R")

_REST_SECONDS = 0.1  # A transaction costs as much as ten games' rows do.
_FULL_GROUP = 100


class Grouped(Generic[T, R]):
    """A lone write goes at once. Those that follow it gather for a moment."""

    def __init__(self, write: Callable[[list[T]], Awaitable[R]], *, urgent: bool = False) -> None:
        """What is `urgent` gathers only while the group before it is under way."""
        self._urgent = urgent
        self._write = write
        self._waiting: list[tuple[T, asyncio.Future[R]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def add(self, item: T) -> R:
        """Gives what the write of its whole group gave."""
        self._waiting.append((item, stored := asyncio.get_running_loop().create_future()))
        self._writer = self._writer or asyncio.create_task(self._write_all())
        result: R = await stored
        return result

    async def _write_all(self) -> None:
        try:
            while self._waiting:
                group, self._waiting = self._waiting, []
                await self._write_group(group)
                if not self._urgent and len(self._waiting) < _FULL_GROUP:
                    await asyncio.sleep(_REST_SECONDS)
        finally:
            self._writer = None

    async def _write_group(self, group: list[tuple[T, asyncio.Future[R]]]) -> None:
        try:
            result = await self._write([item for item, _ in group])
        except Exception as error:
            for item, stored in group:
                if len(group) > 1 and not isinstance(error, Refusal):
                    await self._write_group([(item, stored)])  # One bad row must not fail the rest.
                elif not stored.done():
                    stored.set_exception(error)
        else:
            for _, stored in group:
                if not stored.done():
                    stored.set_result(result)
