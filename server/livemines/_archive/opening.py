"""Opening the archive, however long its database takes to come up."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from sqlalchemy import Connection, select

from _livemines_core.refusal import Refusal

from .._redis.errors import CannotStart
from .._supervision import supervise
from .database import Database
from .engines import lock
from .migrating import REVISIONS, migrate, revision_of
from .schema import identity

log = logging.getLogger(__name__)

_START_SECONDS = 5.0
_MIGRATION_SECONDS = 3600.0
_RETRY_SECONDS = 1.0


@asynccontextmanager
async def open_database(
    url: str, adopt: Callable[[str], Awaitable[bool]]
) -> AsyncIterator[Database]:
    """`adopt` is given the archive's id, and says whether it is the store's own."""
    database = Database(url)
    first: asyncio.Future[CannotStart | None] = asyncio.get_running_loop().create_future()

    async def keep_trying() -> None:
        reported = False
        while not database.is_ready:
            refusal = None
            try:
                with suppress(Refusal):
                    await _prepare(database, adopt)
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


async def _prepare(database: Database, adopt: Callable[[str], Awaitable[bool]]) -> None:
    revision = await database.run(revision_of, "opened", _START_SECONDS)
    if revision and revision not in REVISIONS:
        raise CannotStart(
            f"The database at {database.place} was set up by a newer livemines or by another "
            "program. Upgrade, or give the archive a database of its own."
        )
    if revision != REVISIONS[-1]:
        await database.run(_migrate, "set up", _MIGRATION_SECONDS)
    if not await adopt(await database.run(_identity, "opened", _START_SECONDS)):
        raise CannotStart(
            f"The database at {database.place} is not this store's archive. Give the right "
            "--database-url, or if that archive is lost, run `livemines admin forget-archive`."
        )
    database.is_ready = True


def _migrate(connection: Connection) -> None:
    lock(connection, exclusive=True)
    migrate(connection)


def _identity(connection: Connection) -> str:
    found: str = connection.execute(select(identity.c.id)).scalar_one()
    return found
