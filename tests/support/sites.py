from typing import NamedTuple

import pytest

from tests.support.processes import PATIENCE, Node, RedisServer, run_livemines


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
    return run_livemines


@pytest.fixture
def refusal_to_serve(livemines):
    """The one line that `serve` ends with."""

    async def serve(*flags, **options):
        done = await livemines("serve", "--port", 0, *flags, timeout=PATIENCE, **options)
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done
        return done.stderr

    return serve
