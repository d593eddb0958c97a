"""The Redis that an `admin` command acts on."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from .._archive.location import DEFAULT_FILE
from .._redis.append_only import FOLDER
from .._redis.client import Redis, open_redis
from .._redis.errors import CannotStart
from .._redis.private import private_redis, running_private_redis
from .._settings import StoreSettings


@asynccontextmanager
async def store_redis(settings: StoreSettings, *, may_be_new: bool = False) -> AsyncIterator[Redis]:
    """If no server runs the private one, this does for a while."""
    async with AsyncExitStack() as stack:
        if settings.redis_url:
            url: str | None = settings.redis_url.get_secret_value()
        else:
            url = await running_private_redis(settings.data_dir)
        if url is None:
            stored = ((settings.data_dir / name).exists() for name in (FOLDER, DEFAULT_FILE))
            if not (may_be_new or any(stored)):
                raise CannotStart(
                    f"There is no livemines data in {settings.data_dir}. "
                    "Give the server's --data-dir or --redis-url."
                )
            url = await stack.enter_async_context(private_redis(settings.data_dir))
        yield await stack.enter_async_context(open_redis(url, settings))
