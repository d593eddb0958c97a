"""What holds for every operation of the Lua script, on each kind of Redis."""

import asyncio

import pytest

from livemines._redis.caller import Caller
from livemines._redis.errors import Unavailable
from livemines._redis.keys import central
from livemines._redis.topology import Topology
from tests.support.boards import plant_win
from tests.support.programs import fetched, valkey

KEY, OTHER = central("one"), central("other")


async def test_round_numbers_reach_redis_7_2_4_as_integers(
    start_redis, start_node, connect, open_caller
):
    redis = await start_redis(program=await fetched("redis-server", "==7.2.4"))
    assert redis.client.eval("return redis.call('ECHO', 1e8)", 0) == b"1e+8"
    caller, midnight = await open_caller(redis), 4_104_000_000_000
    await caller.run(("ZADD", KEY, 10**8, "a", 0.5, "b"), ("PEXPIREAT", KEY, midnight))
    assert await caller.get("PEXPIRETIME", KEY) == midnight
    assert await caller.get("ZMSCORE", KEY, "a", "b") == [b"100000000", b"0.5"]

    days = (f"--keep-{kind}-days=1000" for kind in ("guest", "unfinished", "finished"))
    player = await connect(await start_node("--redis-url", redis.url, *days))
    assert (await player.move(await player.new_game("expert"), "reveal", 4, 4))["version"] == 1
    assert (await plant_win(player, redis, time_ms=100_000))["result"]["rank"] == 1


@pytest.mark.parametrize("program", ["redis", "valkey"])
async def test_a_full_redis_refuses_growth_whole_and_runs_the_rest_of_the_batch(
    start_redis, open_caller, redis_program, program
):
    redis = await start_redis(program=await valkey() if program == "valkey" else redis_program)
    caller = await open_caller(redis)
    await caller.run(("SET", KEY, "kept"), ("SET", OTHER, "doomed"))
    redis.client.config_set("maxmemory", 1)

    deleted, replaced, mixed, read, needed = await asyncio.gather(
        caller.run(("DEL", OTHER)),
        caller.call("replace", [KEY], "kept", "new", 1000, []),
        caller.run(("DEL", KEY), ("SET", OTHER, "more")),
        caller.get("GET", KEY),
        caller.run(("SADD", central("needed"), 1), even_when_full=True),
        return_exceptions=True,
    )

    assert (deleted, read, needed) == ([1], b"kept", [1])
    for refusal in (replaced, mixed):
        assert isinstance(refusal, Unavailable)
        assert "full" in str(refusal)
    assert redis.client.mget(KEY, OTHER) == [b"kept", None]


@pytest.fixture
def open_caller(cleanup):
    async def open_(redis):
        topology = Topology(redis.url, 10)
        await topology.discover()
        caller = Caller(topology, 0, lambda seconds: None)
        cleanup(caller.close)
        await caller.reroute()
        return caller

    return open_
