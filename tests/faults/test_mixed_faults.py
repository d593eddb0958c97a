"""Many games and spectators, while one thing after another breaks."""

from random import Random

import pytest

from tests.support.processes import until


class Faults:
    """Each fault lasts until the crowd has felt it."""

    def __init__(self, crowd, redis, proxy, seed):
        self.crowd, self.redis, self.proxy, self.random = crowd, redis, proxy, Random(seed)

    async def kill_a_node(self):
        node = self.random.choice(self.crowd.nodes)
        await node.kill()
        await self.crowd.sees("closed")
        await node.start()

    async def stop_a_node(self):
        node = self.random.choice(self.crowd.nodes)
        assert await node.stop() == 0
        await self.crowd.sees("closed")
        await node.start()

    async def restart_redis(self):
        await self.redis.kill()
        await self.crowd.sees("unavailable")
        await self.redis.start()

    async def freeze_redis(self):
        self.redis.freeze()
        await self.crowd.sees("unavailable")
        self.redis.thaw()

    async def fill_redis(self):
        self.redis.client.config_set("maxmemory", 1)
        await self.crowd.sees("unavailable")
        self.redis.client.config_set("maxmemory", 0)

    async def cut_pub_sub(self):
        await until(lambda: self.redis.client.client_kill_filter(_type="pubsub"), "a subscriber")

    async def drop_replies(self):
        self.proxy.dropping_replies = True
        await self.crowd.sees("unavailable")
        self.proxy.dropping_replies = False

    async def forget_scripts(self):
        self.redis.client.script_flush()

    def in_some_order(self):
        faults = [
            *(self.kill_a_node, self.stop_a_node, self.restart_redis, self.freeze_redis),
            *(self.fill_redis, self.cut_pub_sub, self.drop_replies, self.forget_scripts),
        ]
        return self.random.sample(faults, len(faults))


@pytest.mark.parametrize(
    ("rounds", "players"),
    [(1, 12), pytest.param(10, 30, marks=[pytest.mark.long, pytest.mark.timeout(900)])],
)
async def test_nothing_acknowledged_is_lost_or_doubled(
    start_redis, start_proxy, start_crowd, seed, rounds, players
):
    # With `everysec`, Redis may answer before it writes while an earlier sync is still running.
    redis = await start_redis("--appendfsync", "always")
    proxy = await start_proxy(redis.port)
    crowd = await start_crowd(f"redis://127.0.0.1:{proxy.port}", lambda key: redis, players=players)
    faults = Faults(crowd, redis, proxy, seed)
    for _ in range(rounds):
        for fault in faults.in_some_order():
            print(fault.__name__)
            await fault()
            for node in crowd.nodes:
                await until(node.is_healthy, "a node to recover")
            await crowd.sees("acknowledged", 10 * players)
    await crowd.finish_and_check()
    print(len(crowd.notes), "games", dict(crowd.seen))
