"""Opening the archive, however long its database takes to come up."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Protocol

from sqlalchemy import Connection, select

from _livemines_core.refusal import Refusal

from .._redis.errors import CannotStart
from .._supervision import supervise
from .database import Database
from .engines import lock
from .migrating import REVISIONS, migrate, revision_of
from .schema.base import identity
from .schema.games import games

log = logging.getLogger(__name__)

_START_SECONDS = 5.0
_MIGRATION_SECONDS = 3600.0
_RETRY_SECONDS = 1.0


class Store(Protocol):
    async def has_archive(self) -> bool: ...

    async def adopt_archive(self, archive: str) -> bool:
        """Is given the archive's id, and says whether it is the store's own."""


@asynccontextmanager
async def open_database(url: str, store: Store) -> AsyncIterator[Database]:
    database = Database(url)
    first: asyncio.Future[CannotStart | None] = asyncio.get_running_loop().create_future()

    async def keep_trying() -> None:
        reported = False
        while not database.is_ready:
            refusal = None
            try:
                with suppress(Refusal):
                    await _prepare(database, store)
            except CannotStart as error:
                refusal = error
            if not first.done():
                first.set_result(refusal)
            elif refusal and not reported:
                reported = True
                log.error("%s", refusal)
            await asyncio.sleep(_RETRY_SECONDS)

    opening = supervise("archive_opening", keep_trying)
    try:
        await asyncio.wait([first], timeout=_START_SECONDS)
        if not first.cancel() and (refusal := first.result()):
            raise refusal
        yield database
    finally:
        opening.cancel()
        await database.close()


async def _prepare(database: Database, store: Store) -> None:
    # Asked first, since another node may be setting this archive up.
    has_archive = await store.has_archive()
    # A wrong place is left as it is: tables in it would stop the restore of the right archive.
    if has_archive and database.file and not database.file.exists():
        raise _not_its_own(f"There is no {database.place}, so that")
    revision = await database.run(revision_of, "opened", _START_SECONDS)
    if has_archive and not revision:
        raise _not_its_own(f"The database at {database.place} has no games, so it")
    if revision and revision not in REVISIONS:
        raise CannotStart(
            f"The database at {database.place} was set up by a newer livemines or by another "
            "program. Upgrade, or give the archive a database of its own."
        )
    if revision != REVISIONS[-1]:
        await database.run(_migrate, "set up", _MIGRATION_SECONDS)
    if not has_archive and await database.run(_has_games, "opened", _START_SECONDS):
        log.warning(
            "The archive at %s already has games, but this Redis has no record of it. If the "
            "players and rankings are missing, stop, and check --redis-url and --data-dir",
            database.place,
        )
    if not await store.adopt_archive(await database.run(_identity, "opened", _START_SECONDS)):
        raise _not_its_own(f"The database at {database.place}")
    database.is_ready = True


def _not_its_own(subject: str) -> CannotStart:
    return CannotStart(
        f"{subject} is not this store's archive. Give the --database-url that the store had "
        "before. Only if that archive is lost, run `livemines admin forget-archive`."
    )


def _has_games(connection: Connection) -> bool:
    return connection.execute(select(games.c.id).limit(1)).first() is not None


def _migrate(connection: Connection) -> None:
    lock(connection, exclusive=True)
    migrate(connection)


def _identity(connection: Connection) -> str:
    found: str = connection.execute(select(identity.c.id)).scalar_one()
    return found
