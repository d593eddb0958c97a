import os

import pytest

from tests.faults.crowd import Crowd


@pytest.fixture
def seed():
    """It picks the faults, their order and the clients' choices. Timing and mines still vary."""
    return int(os.environ.get("LIVEMINES_FAULT_SEED", "1"))


@pytest.fixture
def start_crowd(start_node, cleanup, seed):
    async def start(url, holder_of, *flags, nodes=2, players=12):
        flags = "--redis-url", url, "--rate-limits", "off", "--redis-timeout-seconds", 1, *flags
        crowd = Crowd([await start_node(*flags) for _ in range(nodes)], holder_of, seed)
        cleanup(crowd.disperse)
        await crowd.start(players).sees("acknowledged", 50)
        return crowd

    return start
