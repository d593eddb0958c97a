"""The ways to be best. A new ranking is a row here, and a name in the protocol's `By`."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from _livemines_core.protocol.rankings import By
from _livemines_core.totals import Counted, Totals

LOWEST, HIGHEST = 1, -1
"""Which way is better. A score is the value times this, so the best score is always the lowest."""

Win: TypeAlias = Any
"""A ranked win's row in `results`."""


class OfWins(NamedTuple):
    """A player's best ranked win by some figure: of each period, with flags and without."""

    better: int
    value: Callable[[Win], float | None]


class OfTotals(NamedTuple):
    """A figure of all of a player's counted games, and the game that set it."""

    value: Callable[[Totals], tuple[float, Counted | None]]
    only_bots: bool = False
    better: int = HIGHEST


MEASURES: dict[By, OfWins | OfTotals] = {
    "time": OfWins(LOWEST, lambda win: win.time_ms),
    "speed": OfWins(HIGHEST, lambda win: win.bbbv_per_second),
    "efficiency": OfWins(HIGHEST, lambda win: win.efficiency),
    "streak": OfTotals(lambda totals: (totals.best_streak, totals.best_streak_in)),
    "mastery": OfTotals(lambda totals: (totals.mastery, totals.mastery_in)),
    "win_rate": OfTotals(lambda totals: (totals.win_rate, totals.latest), only_bots=True),
}
OF_WINS = {by: it for by, it in MEASURES.items() if isinstance(it, OfWins)}
OF_TOTALS = {by: it for by, it in MEASURES.items() if isinstance(it, OfTotals)}
