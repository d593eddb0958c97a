"""Programs that only the tests need."""

import shutil
from pathlib import Path

import pytest

from livemines._store.errors import CannotStart
from livemines._store.redis_program import fetch_program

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
