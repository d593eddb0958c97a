"""The same crowd and checks on Sentinel and Cluster, while primaries die and slots move."""

import pytest

from livemines._games.logs import log_keys
from livemines._redis.keys import central
from tests.support.processes import until
from tests.support.programs import valkey
from tests.support.redis_groups import Cluster, Sentinels, is_primary

pytestmark = pytest.mark.timeout(400)


def long(name):
    """CI runs only the case that has no such part."""
    return pytest.param(name, marks=pytest.mark.long)


@pytest.fixture(params=["redis", long("valkey")])
async def program(request, redis_program):
    return await valkey() if request.param == "valkey" else redis_program


@pytest.mark.parametrize("fault", ["kill", long("freeze")])
@pytest.mark.parametrize("topology", ["sentinel", long("cluster")])
async def test_a_failover_loses_nothing_that_a_replica_confirmed(
    start_redis, start_crowd, cleanup, program, topology, fault
):
    options = {"program": program, "password": "hunter2", "socket_timeout": 1}
    if topology == "sentinel":
        group = await Sentinels(start_redis, **options).start(cleanup)
    else:
        group = await Cluster(start_redis, **options).start(replicas=True)
    await until(group.can_fail_over, "the group to settle")
    crowd = await start_crowd(group.url, group.holder_of, "--redis-replicas", 1)

    for _ in range(2):
        primaries, old = group.primaries, group.holder_of(central("rankings"))
        standing_by = [server for server in group.servers if server not in primaries]
        await old.kill() if fault == "kill" else old.freeze()
        await crowd.sees("unavailable")
        await until(lambda: any(map(is_primary, standing_by)), "a heir")  # noqa: B023
        await old.start() if fault == "kill" else old.thaw()
        await until(group.can_fail_over, "the old primary to become a replica", 60)
        await crowd.sees("acknowledged", 200)
    await crowd.finish_and_check()


@pytest.mark.long
async def test_slots_move_under_running_games(start_redis, start_crowd, program):
    cluster = await Cluster(start_redis, program=program).start()
    crowd = await start_crowd(cluster.url, cluster.holder_of)
    for i in range(20):
        key = log_keys(crowd.notes[-1].game).log if i % 4 else central("rankings")
        await cluster.move_slot(key, pause=0.05)
        await crowd.sees("acknowledged", 50)
    await crowd.finish_and_check()
