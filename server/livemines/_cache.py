"""Answers that are worked out once for all who ask at about the same time."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from math import inf
from time import monotonic
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Cache(Generic[T]):
    """Keeps the last `most` answers for `seconds` each. A failure is not kept."""

    def __init__(self, most: int, seconds: float = inf) -> None:
        self._most = most
        self._seconds = seconds
        self._kept: OrderedDict[Hashable, tuple[float, T]] = OrderedDict()
        self._working: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, key: Hashable, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        if key in self._kept and monotonic() < self._kept[key][0]:
            self._kept.move_to_end(key)
            return self._kept[key][1]
        if not (task := self._working.get(key)):
            task = self._working[key] = asyncio.create_task(work())
            task.add_done_callback(partial(self._keep, key))
        await asyncio.wait([task])  # One asker who gives up must not cancel it for the others.
        return task.result()

    def _keep(self, key: Hashable, task: asyncio.Task[T]) -> None:
        del self._working[key]
        if not (task.cancelled() or task.exception()):
            self._kept[key] = monotonic() + self._seconds, task.result()
            self._kept.move_to_end(key)
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)
