"""Checks Redis against the database whenever there is a doubt, and has it mended."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Literal, NoReturn

from sqlalchemy import update

from _livemines_core.refusal import Refusal

from .._archive.database import Database
from .._archive.errors import ArchiveUnavailable, WrongSettings
from .._archive.location import database_url_of
from .._archive.migrating import REVISIONS
from .._archive.schema.base import identity
from .._redis.client import Redis
from .._redis.epochs import Epochs
from .._redis.errors import CannotStart
from .._redis.stopping import stop
from .._settings import StoreSettings
from .._supervision import supervise
from .mending import Mending
from .pairing import (
    DatabaseMarks,
    Mismatch,
    check_pair,
    read_database_marks,
    read_epochs,
    read_redis_marks,
)

log = logging.getLogger(__name__)

Role = Literal["node", "admin", "rebuild"]
_RETRY_SECONDS = 0.25
_MOVES_SECONDS = 0.5
_AWAITS_DATABASE = "Redis is empty or out of date, so nothing is served until the database answers."


class Guard:
    def __init__(self, redis: Redis, database: Database, place: str, role: Role) -> None:
        self._redis = redis.unchecked()
        self._caller = self._redis.caller
        self._gate = redis.caller.gate
        self._database = database
        self._place = place
        self._role = role
        self._complaints: set[str] = set()

    async def start(self) -> None:
        """Returns once Redis may be used, which for a store in use does not need the database."""
        while not self._gate.epoch:
            with suppress(Refusal):
                await self._check()
            if not self._gate.epoch:
                await asyncio.sleep(_RETRY_SECONDS)

    async def watch_forever(self) -> NoReturn:
        while True:
            await self._gate.in_doubt.wait()
            self._gate.in_doubt.clear()
            try:
                settled = await self._check()
            except Refusal:
                settled = False
            except CannotStart as error:
                self._database.is_ready = settled = False
                self._complain(error)
            if not settled:
                await asyncio.sleep(_RETRY_SECONDS)
                self._gate.in_doubt.set()

    async def _check(self) -> bool:
        """Open the gate if it may be. False means to look again."""
        # Each is read before the next, which can only be as high or higher unless it lost data.
        links, known = self._caller.links(), self._gate.epoch
        ours = await read_redis_marks(self._caller)
        theirs = await self._database_marks(in_use=bool(ours.confirmed))
        epochs = await read_epochs(self._caller, list(links))
        least = min(epochs.values(), default=0)
        is_behind = least < max(known, theirs.epoch if theirs else 0, 1)
        if theirs:
            check_pair(ours, theirs, self._database.place)
            if is_behind or theirs.revision != REVISIONS[-1] or self._role == "rebuild":
                self._database.is_ready = False
                if len(epochs) == len(links):
                    await self._mend(
                        theirs, epochs, has_lost=is_behind, is_released=ours.is_released
                    )
                return False
        elif is_behind:
            if epochs:
                self._complain(_AWAITS_DATABASE)
            return False
        # With the database down, play goes on. Nothing is written to it until it has been asked.
        self._gate.epoch = max(self._gate.epoch, theirs.epoch if theirs else least)
        for tag in epochs:
            links[tag].checked = True
        if theirs:
            self._database.is_ready = True
            self._complaints.clear()
            await self._note_place(theirs)
        return bool(theirs) and len(epochs) == len(links)

    async def _database_marks(self, *, in_use: bool) -> DatabaseMarks | None:
        try:
            return await read_database_marks(self._database)
        except (ArchiveUnavailable, WrongSettings) as error:
            self._database.is_ready = False
            if self._role != "node" or (isinstance(error, WrongSettings) and not in_use):
                raise CannotStart(str(error)) from None
            if isinstance(error, WrongSettings):
                self._complain(error)
            return None

    async def _mend(
        self, theirs: DatabaseMarks, seen: dict[str, int], *, has_lost: bool, is_released: bool
    ) -> None:
        if self._role == "admin":
            raise CannotStart(
                "This Redis is empty, older than its database, or from an earlier release. Check "
                "--redis-url and --data-dir, and start a server or run `livemines admin rebuild`."
            )
        if self._role == "rebuild" and not theirs.revision and not is_released:
            raise Mismatch(
                f"The database at {self._database.place} is empty or missing. Check --database-url."
            )
        if self._role == "node" and has_lost and theirs.places and self._place not in theirs.places:
            raise Mismatch(
                f"Redis at {self._place} lacks this store's data, and the database at "
                f"{self._database.place} has never seen it. Check --redis-url and --data-dir. "
                "If you mean to use this Redis, run `livemines admin rebuild` with the same flags."
            )
        mending = Mending(
            self._redis,
            self._database.unchecked(),
            self._place,
            by_command=self._role != "node",
        )
        if await mending.run(seen, has_lost=has_lost) and self._role == "rebuild":
            self._role = "admin"

    async def _note_place(self, theirs: DatabaseMarks) -> None:
        """Nodes may reach one Redis by several addresses, and it may move with its data."""
        if self._role == "node" and self._place not in (places := theirs.places or []):
            note = update(identity).values(redis_places=[*places, self._place])
            await self._database.writing(lambda connection: connection.execute(note))

    def _complain(self, error: CannotStart | str) -> None:
        if str(error) not in self._complaints:
            self._complaints.add(str(error))
            log.error("%s", error)


async def mark_moves_forever(database: Database, count: Callable[[], int]) -> NoReturn:
    """Raise the epoch while games are played, so that a Redis which has lost moves is noticed."""
    marked = count()
    while True:
        await asyncio.sleep(_MOVES_SECONDS)
        if marked != (marked := count()):
            with suppress(Refusal):
                await database.writing(lambda connection: None)


def _place_of(redis: Redis, settings: StoreSettings) -> str:
    if settings.redis_url:
        return redis.place
    # A folder that holds both may be moved as a whole.
    return str(settings.data_dir.resolve()) if settings.database_url else "the data directory"


@asynccontextmanager
async def open_database(
    redis: Redis, settings: StoreSettings, role: Role
) -> AsyncIterator[Database]:
    database = Database(database_url_of(settings), Epochs(redis.caller))
    guard = Guard(redis, database, _place_of(redis, settings), role)
    try:
        await guard.start()
        watching = supervise("store_guard", guard.watch_forever)
        try:
            yield database
        finally:
            await stop(watching)
    finally:
        await database.close()
