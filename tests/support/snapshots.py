"""Redis as it was at an earlier moment."""

import shutil

from .processes import until


def snapshot(redis):
    """Gives a function that restarts the server with the data that it has now."""
    redis.client.save()
    content = (redis.directory / "dump.rdb").read_bytes()

    async def roll_back():
        await redis.kill()
        shutil.rmtree(redis.directory / "appendonlydir")
        (redis.directory / "appendonly.aof").write_bytes(content)
        await redis.start()

    return roll_back


async def rebuilt(loss, *nodes):
    """Cause a loss, and wait until one of the nodes has mended it and all of them serve."""

    def count():
        return sum(node.log.count("Redis is rebuilt") for node in nodes)

    before = count()
    await loss()
    await until(lambda: count() > before, "a rebuild")
    for node in nodes:
        await until(node.is_healthy, "a node to serve")


def emptying(redis):
    async def empty():
        redis.client.flushall()

    return empty
