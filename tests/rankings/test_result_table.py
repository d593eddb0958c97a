import gc

from sqlalchemy import create_engine

from livemines._archive.schema.base import metadata
from livemines._rankings.result_rows import ResultRow
from livemines._rankings.result_table import store_results

LOSS = {"bot": False, "listed": True, "level": "expert", "sort": "classic", "mode": "solo"}


def test_storing_a_result_leaves_no_cycle_since_a_node_seldom_collects_them():
    def store(n):
        row = ResultRow(player="ann", game=f"g{n}", status="lost", started_at=n, ended_at=n, **LOSS)
        [totals] = store_results(connection, [row]).values()
        assert totals.all.played == n

    metadata.create_all(engine := create_engine("sqlite://"))
    with engine.begin() as connection:
        store(1)  # It compiles the statements.
        gc.collect()
        gc.disable()
        try:
            store(2)
            assert gc.collect() == 0
        finally:
            gc.enable()
    engine.dispose()
