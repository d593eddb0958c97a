"""Programs that only the tests need."""

import os
import shutil
from pathlib import Path

import pytest

from livemines._redis.errors import CannotStart
from livemines._redis.program import fetch_program

ROOT = Path(__file__).parents[2]


async def fetched(name, versions=""):
    """conda-forge's build. The test is skipped if that is out of reach."""
    try:
        return await fetch_program(name, versions)
    except CannotStart as error:
        pytest.skip(str(error))


async def found_or_fetched(name):
    return Path(found) if (found := shutil.which(name)) else await fetched(name)


async def valkey():
    return await fetched("valkey-server", ">=8")


async def path_with_redis_cli():
    """PATH, led by Valkey's programs if it has no `redis-cli`."""
    path = os.environ["PATH"]
    return path if shutil.which("redis-cli") else f"{(await valkey()).parent}:{path}"
