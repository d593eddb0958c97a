"""Games during which Redis's clock is set."""

import asyncio
import time

import pytest

from tests.support.boards import plant_game, win
from tests.support.processes import PATIENCE

HOUR_MS = 3_600_000


@pytest.mark.parametrize("step_ms", [-480_000, HOUR_MS])
async def test_a_game_that_spans_a_step_gets_its_true_time(
    settable_redis, start_node, connect, step_ms
):
    redis, flags = settable_redis, ("--redis-url", settable_redis.url, "--rate-limits", "off")
    here, there = await asyncio.gather(start_node(*flags), start_node(*flags))
    wire = await connect(here)
    began = time.monotonic() - 600
    game = plant_game(redis, wire.player, time_ms=600_000, left=1)
    await redis.step(step_ms, here, there)

    elsewhere = await connect(there, token=wire.token)
    await elsewhere.ask("watch", game=game)
    before = time.monotonic() - began
    result = (await win(elsewhere, redis, game))["result"]
    # A node measures a step only to within a round trip, which a loaded machine can draw out.
    assert before - PATIENCE < result["elapsed_ms"] / 1000 < time.monotonic() - began + PATIENCE
    assert result["rank"] == 1
    assert (await wire.ask("replay", game=game))["result"]["elapsed_ms"] == result["elapsed_ms"]

    later = await wire.new_game("beginner")
    assert (await wire.move(later, "reveal", 4, 4))["version"] == 1


async def test_a_step_that_no_node_saw_unranks_the_game(settable_redis, start_node, connect):
    redis = settable_redis
    await redis.step(-HOUR_MS)
    wire = await connect(await start_node("--redis-url", redis.url))
    await wire.ask("watch", game=(game := plant_game(redis, wire.player, left=1)))
    result = (await win(wire, redis, game))["result"]
    assert result["unranked"] == "The server's clock was set back during this game."
