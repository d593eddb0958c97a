"""Which leagues there are at a given moment."""

from typing import get_args

from _livemines_core.calendar import DAY_MS, day_of, end_of_day, end_of_week, week_of
from _livemines_core.game import Game
from _livemines_core.protocol.requests import Period

from .._store.rankings import League


def league(period: Period, at: int, *, bots: bool, no_guess: bool, no_flag: bool = False) -> League:
    match period:
        case "all":
            return League(bots, no_guess, no_flag, "all")
        case "week":
            return League(bots, no_guess, no_flag, week_of(at), end_of_week(at) + DAY_MS)
        case "today":
            return League(bots, no_guess, no_flag, day_of(at), end_of_day(at) + DAY_MS)
        case "daily":
            return League(bots, True, no_flag, f"daily-{day_of(at)}", end_of_day(at) + DAY_MS)


def leagues_of_win(game: Game, now: int) -> list[League]:
    """Where a win counts, its main league first."""
    header = game.facts.header
    periods: list[Period] = ["daily"] if header.mode == "daily" else ["all", "week", "today"]
    leagues = (
        league(period, game.at, bots=header.bot, no_guess=header.no_guess, no_flag=no_flag)
        for period in periods
        for no_flag in ([False] if game.facts.flagged else [False, True])
    )
    return [each for each in leagues if not 0 < each.expires_at <= now]


def leagues_of_player(bot: bool, now: int) -> list[League]:
    """Every league in which a player may have a row that can still be seen."""
    return sorted(
        {
            league(period, now, bots=bot, no_guess=no_guess, no_flag=no_flag)
            for period in get_args(Period)
            for no_guess in (False, True)
            for no_flag in (False, True)
        }
    )
