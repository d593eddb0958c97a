"""What Redis and the database each say about themselves, and whether they belong together."""

import asyncio
from typing import NamedTuple

from sqlalchemy import Connection, select, text

from _livemines_core.refusal import Refusal

from .._archive.database import Database
from .._archive.migrating import REVISIONS, revision_of
from .._archive.schema.base import identity
from .._redis.caller import Caller
from .._redis.epochs import CONFIRMED, epoch_key
from .._redis.errors import CannotStart
from .._redis.keys import STORE_FORMAT, central

FORMAT, DATABASE, RESTORING = central("format"), central("archive"), central("restoring")
_OPEN_SECONDS = 5.0
_RELEASED_REVISION = "0001"
_START_OVER = (
    "To go on from this database alone, give it an empty Redis and run `livemines admin rebuild`."
)


class Mismatch(CannotStart):
    """Redis and the database are no pair. Nothing has been changed."""


class RedisMarks(NamedTuple):
    format: int  # 0 if it is empty.
    database: str  # The id of its database, if it has one.
    confirmed: int
    is_restoring: bool

    @property
    def is_released(self) -> bool:
        """Whether it holds an earlier format, and so the only copy of its players."""
        return 0 < self.format < STORE_FORMAT


class DatabaseMarks(NamedTuple):
    revision: str | None = None
    id: str = ""
    epoch: int = 0
    places: list[str] | None = None


async def read_redis_marks(caller: Caller) -> RedisMarks:
    stored = await caller.run(*(("GET", key) for key in (FORMAT, DATABASE, CONFIRMED, RESTORING)))
    return RedisMarks(int(stored[0]), (stored[1] or b"").decode(), int(stored[2]), bool(stored[3]))


async def read_epochs(caller: Caller, tags: list[str]) -> dict[str, int]:
    """Of the shards that answer. One that is empty, or is being mended, has 0."""

    async def read(tag: str) -> bytes | None:
        try:
            return await caller.get("GET", epoch_key(tag)) or b""
        except Refusal:
            return None

    found = zip(tags, await asyncio.gather(*map(read, tags)), strict=True)
    return {tag: int(it) if it.isdigit() else 0 for tag, it in found if it is not None}


async def read_database_marks(database: Database) -> DatabaseMarks:
    if database.file and not database.file.exists():  # Opening it would make one.
        return DatabaseMarks()
    return await database.run(marks_in, "opened", _OPEN_SECONDS)


def marks_in(connection: Connection) -> DatabaseMarks:
    if (revision := revision_of(connection)) not in REVISIONS:
        return DatabaseMarks(revision)
    if revision == _RELEASED_REVISION:
        return DatabaseMarks(
            revision, connection.execute(text("SELECT id FROM identity")).scalar_one()
        )
    row = connection.execute(select(identity.c.id, identity.c.epoch, identity.c.redis_places)).one()
    return DatabaseMarks(revision, *row)


def check_pair(redis: RedisMarks, database: DatabaseMarks, name: str) -> None:
    """`name` is the database's place."""
    if redis.is_restoring:
        raise Mismatch("A restore is under way, or was cut short. If so, run it again.")
    if database.revision and database.revision not in REVISIONS:
        raise Mismatch(
            f"The database at {name} was set up by a newer livemines or by another program. "
            "Upgrade, or give livemines a database of its own."
        )
    if redis.database and redis.database != database.id:
        what = "is another store's" if database.id else "is empty or missing"
        raise Mismatch(
            f"The database at {name} {what}, and this Redis has one of its own. Give the "
            "--database-url that it had before. If that database is lost, run `livemines admin "
            "restore` with an empty Redis and an empty database."
        )
    if redis.confirmed > database.epoch:
        raise Mismatch(
            f"The database at {name} is older than its Redis. Give the newer one as "
            f"--database-url. {_START_OVER}"
        )
    if not redis.database and database.revision == _RELEASED_REVISION:
        raise Mismatch(
            f"The database at {name} is from an earlier release, whose players are only in its own "
            "Redis. Give that as --redis-url or --data-dir, or restore a backup."
        )
    if not redis.database and redis.is_released and database.epoch:
        raise Mismatch(
            f"The database at {name} is another store's. This Redis is from an earlier release, "
            "and needs an empty database as --database-url."
        )
