"""A Redis that would delete or forget games."""

from tests.support.processes import until


async def test_eviction_is_refused_at_the_start_and_noticed_later(
    start_redis, start_node, refusal_to_serve
):
    redis = await start_redis("--maxmemory-policy", "volatile-lru")
    said = await refusal_to_serve("--redis-url", redis.url)
    assert "has `maxmemory-policy volatile-lru`" in said
    assert "Set `maxmemory-policy noeviction`" in said

    redis.client.config_set("maxmemory-policy", "noeviction")
    node = await start_node("--redis-url", redis.url)
    assert node.complaints == []
    redis.client.config_set("maxmemory-policy", "allkeys-lfu")
    await until(lambda: "has `maxmemory-policy allkeys-lfu`" in node.log)
    await node.reaches("livemines_redis_evicts", 1, primary=redis.url.removeprefix("redis://"))


async def test_the_start_says_if_redis_does_not_persist_or_will_not_tell(start_redis, start_node):
    redis = await start_redis("--appendonly", "no")
    assert "does not persist" in (await start_node("--redis-url", redis.url)).log
    redis.client.execute_command("ACL", "SETUSER", "default", "-info")
    assert "refuses INFO" in (await start_node("--redis-url", redis.url)).log
