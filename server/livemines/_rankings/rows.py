"""Stored results, as the protocol shows them."""

from _livemines_core.protocol.rankings import BestTime, Row
from _livemines_core.stats import per_second

from .store import Entry, Standing


def best_time(entry: Entry, *, secret_board: bool = False) -> BestTime:
    best = BestTime(time_ms=entry.time_ms, game=entry.game, ended_at=entry.ended_at)
    if not secret_board:
        best.bbbv, best.bbbv_per_second = entry.bbbv, per_second(entry.bbbv, entry.time_ms)
    return best


def row_of(standing: Standing, name: str, secret_board: bool) -> Row:
    entries = standing.entries
    whole = max(entries, key=lambda entry: entry.ended_at)._replace(
        time_ms=sum(entry.time_ms for entry in entries), bbbv=sum(entry.bbbv for entry in entries)
    )
    row = Row(
        rank=standing.rank,
        player=whole.player,
        name=name,
        **dict(best_time(whole, secret_board=secret_board)),
    )
    if len(entries) > 1:
        row.parts = [best_time(entry, secret_board=secret_board) for entry in entries]
    return row
