import asyncio

from livemines._redis.client import open_redis
from livemines._redis.keys import central
from livemines._settings import StoreSettings
from tests.support.processes import PATIENCE


async def test_rerouting_ends_at_whatever_moment_the_old_link_breaks(start_redis):
    """A moving slot causes both at once. A node that hung here never followed Redis again."""
    redis = await start_redis()
    redis.client.execute_command("ACL", "SETUSER", "default", "-ssubscribe")
    async with open_redis(redis.url, StoreSettings()) as store:
        store.pubsub.listen(central("anything"), lambda message: None)
        for ticks in range(60):
            for _ in range(ticks):
                await asyncio.sleep(0)
                redis.client.ping()  # Lets Redis answer the link between any two ticks.
            async with asyncio.timeout(PATIENCE):
                await store.pubsub.reroute()
        assert redis.client.acl_log()
