"""Which rankings a player's wins and totals enter, and with what score."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from _livemines_core.protocol.rankings import Period
from _livemines_core.sorts import Sort
from _livemines_core.totals import Totals

from .measures import OF_TOTALS, OF_WINS, Win
from .ranking import Entry, Ranking, term_of

_PERIODS: tuple[Period, ...] = ("all", "week", "today")


class Offer(NamedTuple):
    ranking: Ranking
    score: float
    entry: Entry | None  # None takes the player's row away.


def offers_of_wins(wins: Iterable[Win], now: int) -> list[Offer]:
    """One player's best for each ranking that can still be seen. A win's main ranking is first."""
    best: dict[tuple[object, ...], tuple[float, Entry]] = {}
    for win in wins:
        # A row's fields are slow to read, and a rebuild reads every win, so each is read once.
        entry, kind, is_daily = Entry.of(win), (win.level, win.sort, win.bot), win.mode == "daily"
        terms = (term_of(it, entry.ended_at) for it in (("daily",) if is_daily else _PERIODS))
        unexpired = (term for term in terms if not 0 < term.expires_at <= now)
        places = [*product((False, True) if win.no_flag else (False,), unexpired)]
        for by, measure in OF_WINS.items():
            # Any other figure of the daily would tell of its board.
            if (is_daily and by != "time") or (value := measure.value(win)) is None:
                continue
            candidate = measure.better * value, entry  # A tie goes to the earlier entry.
            for place in places:
                if (ranking := (by, *kind, *place)) not in best or candidate < best[ranking]:
                    best[ranking] = candidate
    return [Offer(Ranking._make(it), *candidate) for it, candidate in best.items()]


def offers_of_totals(
    player: str, level: str, sort: Sort, totals: Totals, *, bot: bool
) -> list[Offer]:
    offers = []
    for by, measure in OF_TOTALS.items():
        if bot or not measure.only_bots:
            value, game = measure.value(totals)
            entry = None
            if value and game:
                entry = Entry(game.ended_at, player, game.game, game.time_ms, 0, game.listed)
            offers.append(Offer(Ranking(by, level, sort, bot), measure.better * value, entry))
    return offers
