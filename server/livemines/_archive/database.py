"""The archive's database: reads with a time limit, and writes in groups."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Connection, Executable, Row, Table, select

from .engines import lock, open_engine
from .errors import ArchiveUnavailable, WrongSettings
from .faults import cause_of, is_outage, is_wrong_setting
from .rows import Put, columns_of_players, delete_some, mark_deleted, put_rows
from .sqlite import empty_log

log = logging.getLogger(__name__)

T = TypeVar("T")

_ANSWER_SECONDS = 2.8  # For a whole read, and for a write to begin.
_WRITE_SECONDS = 20.0
_GATHER_SECONDS = 0.25  # A transaction costs as much as ten games' rows do.
_FULL_GROUP = 100
_DELETED_AT_ONCE = 2000


class _Write(NamedTuple):
    puts: Sequence[Put]
    stored: asyncio.Future[None]


class Database:
    """Each call raises `ArchiveUnavailable` while the database is down, slow or full."""

    def __init__(self, url: str) -> None:
        self._engine, self.place = open_engine(url)
        self.file = Path(self.place) if self._engine.name == "sqlite" else None
        self.is_ready = False  # Its tables are up to date, and it is this store's own.
        self._failing: set[str] = set()
        self._waiting: list[_Write] = []
        self._group_is_full = asyncio.Event()
        self._writer: asyncio.Task[None] | None = None
        # Writers that wait for a lock must leave the readers some connections.
        self._writers = asyncio.Semaphore(1 if self.file else 3)
        self._tasks: set[asyncio.Task[Any]] = set()

    def refuses_writes(self) -> bool:
        return not self.is_ready or "written" in self._failing

    async def answers(self) -> bool:
        with suppress(ArchiveUnavailable):
            return bool(await self.read(select(1)))
        return False

    async def read(self, query: Executable) -> Sequence[Row[Any]]:
        return await self.reading(lambda connection: connection.execute(query).all())

    async def reading(self, work: Callable[[Connection], T]) -> T:
        """Run several queries. `work` is plain code, but the event loop goes on while it waits."""
        self._require_ready()
        return await self.run(work, "read", _ANSWER_SECONDS)

    async def write(self, *puts: Put) -> None:
        """Commit rows together. Writes that arrive at about the same time share a transaction."""
        self._require_ready()
        self._waiting.append(write := _Write(puts, asyncio.get_running_loop().create_future()))
        if len(self._waiting) >= _FULL_GROUP:
            self._group_is_full.set()
        self._writer = self._writer or self._start(self._write_groups())
        await write.stored

    async def writing(self, work: Callable[[Connection], T], *, exclusive: bool = False) -> T:
        """A transaction of its own, for updates. Only `write` keeps deleted players out."""
        self._require_ready()
        begun = asyncio.get_running_loop().create_future()

        def locked(connection: Connection) -> T:
            lock(connection, exclusive=exclusive)
            begun.set_result(None)
            return work(connection)

        return await self.run(locked, "written", _WRITE_SECONDS, begun)

    async def wipe_deleted(self) -> bool:
        """Remove what SQLite's log still holds of deleted rows. False means to try again later."""
        self._require_ready()
        return not self.file or await self.run(empty_log, "wiped", _WRITE_SECONDS)

    async def delete(self, table: Table, condition: ColumnElement[bool]) -> None:
        """Delete any number of rows, in transactions that are short enough to hold nobody up."""
        some = partial(delete_some, table=table, condition=condition, most=_DELETED_AT_ONCE)
        while await self.writing(some) == _DELETED_AT_ONCE:
            pass

    async def erase(self, player: str) -> None:
        """Delete a player's rows from every table, for good."""
        await self.writing(partial(mark_deleted, player=player), exclusive=True)
        for column in columns_of_players():
            await self.delete(column.table, column == player)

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
                await _first_of(task, begun, seconds=_ANSWER_SECONDS)
            await _first_of(task, seconds=seconds)
            result = task.result()
        except Exception as error:
            if not is_outage(error):
                raise
            cause = cause_of(error)
            if not self.is_ready and is_wrong_setting(error):
                raise WrongSettings(
                    f"Cannot use the database at {self.place}: {cause}. Check --database-url."
                ) from None
            if action not in self._failing:
                self._failing.add(action)
                log.warning("The archive at %s cannot be %s: %s", self.place, action, cause)
            raise ArchiveUnavailable from None
        finally:
            task.cancel()
        if action in self._failing:
            self._failing.remove(action)
            log.info("The archive at %s can be %s again", self.place, action)
        return result

    async def close(self) -> None:
        self.is_ready = False
        if self._writer:
            self._writer.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=1)
        await asyncio.wait([self._start(self._engine.dispose())], timeout=1)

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

    async def _write_groups(self) -> None:
        try:
            while self._waiting:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._group_is_full.wait(), _GATHER_SECONDS)
                self._group_is_full.clear()
                group, self._waiting = self._waiting, []
                await self._write_group(group)
        finally:
            self._writer = None

    async def _write_group(self, group: list[_Write]) -> None:
        failure = None
        try:
            await self.writing(partial(put_rows, puts=[p for write in group for p in write.puts]))
        except Exception as error:
            if len(group) > 1 and not isinstance(error, ArchiveUnavailable):
                for write in group:  # One bad row must not fail the others.
                    await self._write_group([write])
                return
            failure = error
        for write in group:
            if write.stored.done():
                continue
            if failure:
                write.stored.set_exception(failure)
            else:
                write.stored.set_result(None)


async def _first_of(*futures: asyncio.Future[Any], seconds: float) -> None:
    done, _ = await asyncio.wait(futures, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
    if not done:
        raise TimeoutError("it did not answer in time")
