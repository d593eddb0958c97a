from typing import NamedTuple

import pytest

from tests.support.processes import PATIENCE, PATIENT, Node, RedisServer, run_livemines


class Site(NamedTuple):
    redis: RedisServer
    node: Node


@pytest.fixture
async def empty_site(start_redis, start_node):
    """A Redis and a database with no names and no rankings in them, and a node."""
    redis = await start_redis()
    return Site(redis, await start_node("--redis-url", redis.url, "--rate-limits", "off", *PATIENT))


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
