"""The database: reads and writes with a time limit, in step with Redis's epoch."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine, Sequence
from contextlib import nullcontext, suppress
from copy import copy
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Self, TypeVar

from sqlalchemy import ColumnElement, Connection, Executable, Table, bindparam, case, select

from .._redis.epochs import Epochs
from .engines import lock, open_engine
from .errors import ArchiveUnavailable, WrongSettings
from .faults import cause_of, is_outage, is_wrong_setting
from .grouping import Grouped
from .rows import Put, delete_rows_of, delete_some, put_rows
from .schema.base import identity
from .sqlite import empty_log

log = logging.getLogger(__name__)

T = TypeVar("T")

_ANSWER_SECONDS = 2.8  # For a whole read, and for a write to begin.
_MOST_WAITS = 4
_WRITE_SECONDS = 20.0
_LONG_SECONDS = 600.0
_DELETED_AT_ONCE = 2000

_NUMBER = bindparam("number", type_=identity.c.epoch.type)
# It changes no row if the database is older than Redis, or if Redis has been rebuilt meanwhile.
_STORE_EPOCH = (
    identity.update()
    .where(identity.c.epoch >= bindparam("confirmed"), identity.c.rebuilt < _NUMBER)
    .values(epoch=case((identity.c.epoch < _NUMBER, _NUMBER), else_=identity.c.epoch))
)


class Database:
    """Each call raises `ArchiveUnavailable` while the database is down, slow or full."""

    def __init__(self, url: str, epochs: Epochs) -> None:
        self._epochs: Epochs | None = epochs
        self._answer_seconds, self._write_seconds = _ANSWER_SECONDS, _WRITE_SECONDS
        self._engine, self.place = open_engine(url)
        self.file = Path(self.place) if self._engine.name == "sqlite" else None
        self.is_ready = False  # Its tables are up to date, and it is this store's own.
        self._failing: set[str] = set()
        self._answered: Counter[str] = Counter()
        self._puts = Grouped(self._put_all)
        # Writers that wait for a lock must leave the readers some connections.
        self._writers = asyncio.Semaphore(1 if self.file else 3)
        self._tasks: set[asyncio.Task[Any]] = set()

    def unchecked(self) -> Self:
        """The same connections for mending, which waits for long and comes before any epoch."""
        database = copy(self)
        database.is_ready, database._epochs, database._puts = True, None, Grouped(database._put_all)
        database._answer_seconds = database._write_seconds = _LONG_SECONDS
        return database

    def refuses_writes(self) -> bool:
        """Whether it was down when last asked. What can do without it then need not wait."""
        return not self.is_ready or bool(self._failing & {"read", "written"})

    async def answers(self) -> bool:
        with suppress(ArchiveUnavailable):
            return bool(await self.read(select(1)))
        return False

    async def read(self, query: Executable, **parameters: object) -> Sequence[Any]:
        return await self.reading(lambda connection: connection.execute(query, parameters).all())

    async def reading(self, work: Callable[[Connection], T]) -> T:
        """Run several queries. `work` is plain code, but the event loop goes on while it waits."""
        self._require_ready()
        return await self.run(work, "read", self._answer_seconds)

    async def write(self, *puts: Put) -> None:
        """Commit rows together. Writes that arrive at about the same time share a transaction."""
        self._require_ready()
        await self._puts.add(puts)

    async def writing(self, work: Callable[[Connection], T], *, exclusive: bool = False) -> T:
        """A transaction of its own, for updates. Only `write` keeps deleted players out."""
        self._require_ready()
        begun, epochs = asyncio.get_running_loop().create_future(), self._epochs
        epoch = await epochs.advance() if epochs else None

        def locked(connection: Connection) -> T:
            lock(connection, exclusive=exclusive)
            begun.set_result(None)
            result = work(connection)
            if epochs and epoch and not connection.execute(_STORE_EPOCH, epoch._asdict()).rowcount:
                self.is_ready = False
                epochs.gate.in_doubt.set()
                raise ArchiveUnavailable
            return result

        result = await self.run(locked, "written", self._write_seconds, begun)
        if epochs and epoch:
            epochs.confirm(epoch.number)
        self._failing.discard("read")
        return result

    async def wipe_deleted(self) -> bool:
        """Remove what SQLite's log still holds of deleted rows. False means to try again later."""
        self._require_ready()
        return not self.file or await self.run(empty_log, "wiped", _WRITE_SECONDS)

    async def delete(self, table: Table, condition: ColumnElement[bool]) -> int:
        """Delete any number of rows, in transactions that are short enough to hold nobody up."""
        some = partial(delete_some, table=table, condition=condition, most=_DELETED_AT_ONCE)
        count = 0
        while (deleted := await self.writing(some)) == _DELETED_AT_ONCE:
            count += deleted
        return count + deleted

    async def erase(self, player: str) -> None:
        """Delete a deleted player's rows from every table."""
        some = partial(delete_rows_of, player=player, most=_DELETED_AT_ONCE)
        while await self.writing(some):
            pass

    async def run(
        self,
        work: Callable[[Connection], T],
        action: str,
        seconds: float,
        begun: asyncio.Future[None] | None = None,
    ) -> T:
        """One transaction. Until the database is ready, this may also raise `WrongSettings`."""
        # A task, because giving up on a frozen connection takes seconds more.
        task = self._start(self._transaction(work, queued=begun is not None))
        try:
            if begun:
                await self._wait_for(action, self._answer_seconds, task, begun)
            await self._wait_for(action, seconds, task)
            result = task.result()
        except Exception as error:
            if not is_outage(error):
                raise
            cause = cause_of(error)
            if not (self.is_ready and self._epochs) and is_wrong_setting(error):
                raise WrongSettings(
                    f"Cannot use the database at {self.place}: {cause}. Check --database-url."
                ) from None
            if action not in self._failing:
                self._failing.add(action)
                log.warning("The database at %s cannot be %s: %s", self.place, action, cause)
            raise ArchiveUnavailable from None
        finally:
            task.cancel()
        self._answered[action] += 1
        if action in self._failing:
            self._failing.remove(action)
            log.info("The database at %s can be %s again", self.place, action)
        return result

    async def close(self) -> None:
        self.is_ready = False
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=1)
        await asyncio.wait([self._start(self._engine.dispose())], timeout=1)

    async def _wait_for(self, action: str, seconds: float, *any_of: asyncio.Future[Any]) -> None:
        """A queue that moves is no outage, so the time starts again while others get answers."""
        for _ in range(_MOST_WAITS):
            answered = self._answered[action]
            if (await asyncio.wait(any_of, timeout=seconds, return_when=asyncio.FIRST_COMPLETED))[
                0
            ]:
                return
            if answered == self._answered[action] or seconds > _ANSWER_SECONDS:
                break
        raise TimeoutError("it did not answer in time")

    def _require_ready(self) -> None:
        if not self.is_ready:
            raise ArchiveUnavailable

    def _start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.remove(task)
        if not task.cancelled():
            task.exception()  # Whoever still waits for it reports it.

    async def _transaction(self, work: Callable[[Connection], T], *, queued: bool) -> T:
        async with self._writers if queued else nullcontext(), self._engine.begin() as connection:
            return await connection.run_sync(work)

    async def _put_all(self, group: list[Sequence[Put]]) -> None:
        await self.writing(partial(put_rows, puts=chain(*group)))
