"""Stored results, as the protocol shows them."""

from _livemines_core.protocol.base import Person
from _livemines_core.protocol.rankings import BestTime, By, Row
from _livemines_core.stats import per_second

from .measures import MEASURES
from .ranking import Entry
from .store import Standing

OWN_BEST = 10


def best_time(entry: Entry, *, insider: bool, secret_board: bool = False) -> BestTime:
    """An `insider` is the game's own player, or a moderator."""
    best = BestTime(time_ms=entry.time_ms, ended_at=entry.ended_at)
    if entry.listed or insider:
        best.game = entry.game
    if entry.bbbv and not secret_board:
        best.bbbv, best.bbbv_per_second = entry.bbbv, per_second(entry.bbbv, entry.time_ms)
    return best


def row_of(standing: Standing, by: By, who: Person, *, insider: bool, secret_board: bool) -> Row:
    entries, value = standing.entries, standing.score * MEASURES[by].better
    whole = max(entries)._replace(
        time_ms=sum(entry.time_ms for entry in entries), bbbv=sum(entry.bbbv for entry in entries)
    )
    whole_time, *parts = (
        best_time(it, insider=insider, secret_board=secret_board) for it in (whole, *entries)
    )
    return Row(
        rank=standing.rank,
        player=whole.player,
        name=who.name,
        face=who.face,
        value=int(value) if value.is_integer() else value,
        parts=parts if len(parts) > 1 else None,
        **dict(whole_time),
    )
