import pytest

from tests.support.races import games_in


@pytest.fixture
def start_site(start_redis, start_node):
    """Nodes on a Redis of their own, since any two seekers on a shared one would be paired."""

    async def start(*flags, nodes=1):
        redis = await start_redis()
        flags += ("--redis-url", redis.url, "--rate-limits", "off")
        flags += ("--race-countdown-seconds", "0.05")
        return redis, *[await start_node(*flags) for _ in range(nodes)]

    return start


@pytest.fixture
def paired():
    async def pair(*wires):
        """Have them seek. Gives the race's id, and each one's game."""
        for wire in wires:
            wire.forget()
            assert (await wire.ask("seek", level="beginner"))["type"] == "seeking"
        (race,) = {(await wire.expect("seeking", lambda m: "race" in m))["race"] for wire in wires}
        return race, await games_in(1, *wires)

    return pair
