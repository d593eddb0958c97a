import asyncio
import subprocess
import sys
from typing import NamedTuple

import pytest

from tests.support.processes import Node, RedisServer, clean_environment


class Site(NamedTuple):
    redis: RedisServer
    node: Node


@pytest.fixture(scope="session")
async def _own_site(redis_program, tmp_path_factory):
    redis = await RedisServer(redis_program, tmp_path_factory.mktemp("redis")).start()
    node = Node(tmp_path_factory.mktemp("node"), "--redis-url", redis.url, "--rate-limits", "off")
    yield Site(redis, await node.start())
    await node.stop()
    await redis.kill()
    assert "Traceback" not in node.log, node.log


@pytest.fixture
def empty_site(_own_site):
    """A Redis with no names and no rankings in it, and a node."""
    _own_site.redis.client.flushall()
    return _own_site


@pytest.fixture
def livemines():
    """Run the command to its end."""

    def run(*arguments):
        command = [sys.executable, "-m", "livemines", *map(str, arguments)]
        options = {"capture_output": True, "text": True, "env": clean_environment()}
        return asyncio.to_thread(subprocess.run, command, **options)

    return run
