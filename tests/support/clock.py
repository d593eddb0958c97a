"""A Redis whose wall clock a test can set."""

import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.processes import until


@pytest.fixture(scope="session")
def _clock_library(tmp_path_factory):
    if not (compiler := shutil.which("cc")):
        pytest.skip("Setting Redis's clock needs a C compiler")
    library = tmp_path_factory.mktemp("clock") / "stepped_clock.so"
    source = Path(__file__).with_name("stepped_clock.c")
    subprocess.run([compiler, "-shared", "-fPIC", "-o", library, source], check=True)
    return library


@pytest.fixture
async def settable_redis(_clock_library, start_redis, redis_program, tmp_path):
    """Has `await step(ms, *nodes)` and `await set_to(ms since 1970, *nodes)`."""
    shift, wrapper = tmp_path / "shift", tmp_path / "redis"
    shift.write_text("0")
    variables = f"CLOCK_SHIFT_FILE={shift} LD_PRELOAD={_clock_library}"
    wrapper.write_text(f'#!/bin/sh\n{variables} exec {redis_program} "$@"\n')
    wrapper.chmod(0o755)
    redis = await start_redis(program=wrapper)

    async def step(ms, *nodes):
        seen = [node.log.count("clock was set") for node in nodes]
        (new := tmp_path / "new-shift").write_text(str(int(shift.read_text()) + ms))
        new.replace(shift)
        for node, count in zip(nodes, seen, strict=True):
            await until(lambda: node.log.count("clock was set") > count)  # noqa: B023

    async def set_to(at, *nodes):
        await step(at - int(time.time() * 1000) - int(shift.read_text()), *nodes)

    redis.step, redis.set_to = step, set_to
    return redis
