"""What the metrics say of the database."""

import pytest

from tests.support.boards import CORNER
from tests.support.processes import until

LAG = "livemines_database_lag_seconds"


@pytest.mark.long
async def test_an_outage_and_its_lag_show_even_on_a_node_that_started_later(
    start_redis, start_node, start_proxy, postgres, connect
):
    proxy, url = await start_proxy(postgres.port), await postgres.new_database()
    url = url.replace(str(postgres.port), str(proxy.port))
    node = await start_node("--redis-url", (await start_redis()).url, "--database-url", url)
    ann = await connect(node)
    await node.reaches("livemines_database_up", 1)
    assert await node.metric(LAG) == 0

    proxy.refusing = True
    proxy.cut()
    await ann.move(await ann.new_game(layout=CORNER), "reveal", 0, 0)
    await node.reaches("livemines_database_up", 0)

    async def lags_over(seconds):
        return (lag := await node.metric(LAG)) > seconds and lag

    lag = await until(lambda: lags_over(2), "the lag to outgrow a retry")
    await node.stop()
    await node.start()
    assert await until(lambda: node.metric(LAG)) > lag

    proxy.refusing = False
    await node.reaches("livemines_database_up", 1)
    await node.reaches(LAG, 0)
