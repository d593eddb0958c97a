"""Fixtures for real Redis servers, nodes and sockets."""

import os
import re
import time
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from livemines._redis.program import find_redis
from tests.support.processes import PATIENT, Node, RedisServer
from tests.support.proxy import Proxy
from tests.support.wire import Wire

pytest_plugins = [
    "tests.support.archives",
    "tests.support.browser",
    "tests.support.clock",
    "tests.support.sites",
]

# Browsers, and tests that start, break or install whole servers.
SLOW_FILES = re.compile(r"(_page|/test_fuzz|/tests/(deploy|faults|redis|upgrades)/\w+)\.py$")

DAY_SECONDS = 86_400
LONG_TEST_SECONDS = 120

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skipped test as failed")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """The whole suite runs in parallel. A run that names paths, or gives -n, is left alone."""
    option, whole = config.option, config.args_source != config.ArgsSource.ARGS
    if not whole and option.markexpr == "not slow and not long":
        option.markexpr = "not long"  # Whoever names a slow file means to run it.
    is_worker = hasattr(config, "workerinput")
    if whole and option.numprocesses is None and not (is_worker or option.usepdb):
        # More workers than cores, since tests spend much of their time waiting for timers.
        option.numprocesses, option.dist = min(2 * (os.cpu_count() or 1), 8), "worksteal"
    return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "corpus" in item.fixturenames:
            item.add_marker("corpus")
        if "corpus" in item.fixturenames or SLOW_FILES.search(item.path.as_posix()):
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_protocol():
    """No test begins just before midnight UTC, when the daily board and the rankings turn over."""
    if (left := -time.time() % DAY_SECONDS) < LONG_TEST_SECONDS:
        time.sleep(left + 1)
    return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--fail-on-skip"):
        report.outcome, report.longrepr = "failed", f"Skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def corpus():
    """The folder with games.jsonl and positions.jsonl."""
    if not (folder := os.environ.get("LIVEMINES_CORPUS")):
        pytest.skip("LIVEMINES_CORPUS names no folder of recorded games")
    return Path(folder)


@pytest.fixture(scope="session")
async def redis_program():
    return await find_redis()


@pytest.fixture(scope="session")
async def redis(redis_program, tmp_path_factory):
    """Shared between tests. One that counts rows or breaks Redis takes `start_redis`."""
    server = await RedisServer(redis_program, tmp_path_factory.mktemp("redis")).start()
    yield server
    await server.kill()


async def _shared_node(redis, tmp_path_factory):
    flags = "--redis-url", redis.url, "--rate-limits", "off", "--race-countdown-seconds", "0.5"
    return await Node(tmp_path_factory.mktemp("node"), *flags, *PATIENT).start()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown():
    """After each test and its fixtures, no node may have logged a traceback or a failed job."""
    try:
        yield
    finally:
        faults = "".join(node.take_faults() for node in Node.watched)
        Node.watched[:] = [node for node in Node.watched if node.running]
    if faults:
        pytest.fail(f"A node logged a fault:\n{faults}", pytrace=False)


@pytest.fixture(scope="session")
async def node(redis, tmp_path_factory):
    """A node on the shared Redis, with rate limits off."""
    yield (node := await _shared_node(redis, tmp_path_factory))
    await node.stop()


@pytest.fixture(scope="session")
async def other_node(redis, tmp_path_factory):
    """A second node on the shared Redis."""
    yield (node := await _shared_node(redis, tmp_path_factory))
    await node.stop()


@pytest.fixture
async def cleanup():
    async with AsyncExitStack() as stack:
        yield stack.push_async_callback


@pytest.fixture
def start_redis(redis_program, tmp_path_factory, cleanup):
    async def start(*options, program=redis_program, **client_options):
        server = RedisServer(program, tmp_path_factory.mktemp("redis"), *options, **client_options)
        cleanup(server.kill)
        return await server.start()

    return start


@pytest.fixture
def start_node(redis, tmp_path, cleanup):
    """Start a node with default limits: on the shared Redis, unless it is given a store."""

    async def start(*flags, env=None, **options):
        if not {"--redis-url", "--data-dir", "LIVEMINES_REDIS_URL"} & {*flags, *(env or ())}:
            flags += ("--redis-url", redis.url)
        node = Node(tmp_path, *flags, env=env, **options)
        cleanup(node.stop)
        return await node.start()

    return start


@pytest.fixture
def start_proxy(cleanup):
    async def start(port, delay=0.0):
        proxy = await Proxy(port, delay).start()
        cleanup(proxy.stop)
        return proxy

    return start


@pytest.fixture
def connect(cleanup):
    """Open a socket to a node and say hello with these fields, unless `hello` is False."""

    async def open_wire(node, *, hello=True, headers=None, **fields):
        wire = await Wire.open(node.ws_url, additional_headers=headers)
        cleanup(wire.close)
        return await wire.hello(**fields) if hello else wire

    return open_wire
