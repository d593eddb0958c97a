"""`livemines admin backup` and `restore`."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from .._archive.database import Database
from .._archive.location import database_url_of
from .._backup.backing_up import back_up
from .._backup.restoring import in_present_format, restore
from .._recovery.guard import open_database
from .._redis.client import Redis
from .._redis.epochs import Epochs
from .._redis.errors import CannotStart
from .._settings import StoreSettings
from .store_redis import store_redis


async def run_backup(settings: StoreSettings, path: Path) -> str:
    with _explained(f"Cannot back up to {path}"):
        async with store_redis(settings) as redis:
            if settings.redis_url and not settings.database_url:
                await back_up(redis, None, path)
            else:
                async with _unchecked(redis, settings) as database:
                    await back_up(redis, database, path)
    return f"Backed up to {path}."


async def run_restore(settings: StoreSettings, path: Path) -> str:
    database_url_of(settings)
    with _explained(f"Cannot restore {path}"):
        async with (
            in_present_format(path) as (file, manifest),
            store_redis(settings, may_be_new=True) as redis,
        ):
            async with _unchecked(redis, settings) as database:
                knew_deletions = await restore(redis, database, file, manifest, path.parent)
            async with open_database(redis, settings, "rebuild"):
                pass
    deleted = "stay deleted" if knew_deletions else "are back"
    return f"Restored the store as of {manifest.made_at}. Players deleted since then {deleted}."


@asynccontextmanager
async def _unchecked(redis: Redis, settings: StoreSettings) -> AsyncIterator[Database]:
    database = Database(database_url_of(settings), Epochs(redis.caller))
    try:
        yield database.unchecked()
    finally:
        await database.close()


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotStart(f"{failure}: {error.strerror or error}.") from None
