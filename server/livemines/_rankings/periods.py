"""Which rankings there are at a given moment."""

from typing import get_args

from _livemines_core.calendar import DAY_MS, day_of, end_of_day, end_of_week, week_of
from _livemines_core.game import Game
from _livemines_core.protocol.rankings import Period

from .store import RankingKey


def ranking_key(
    period: Period, at: int, *, bots: bool, no_guess: bool, no_flag: bool = False
) -> RankingKey:
    if period == "all":
        return RankingKey(bots, no_guess, no_flag, "all")
    name = {"week": week_of(at), "today": day_of(at), "daily": f"daily-{day_of(at)}"}[period]
    end = end_of_week(at) if period == "week" else end_of_day(at)
    return RankingKey(bots, no_guess or period == "daily", no_flag, name, end + DAY_MS, period)


def rankings_of_win(game: Game, now: int) -> list[RankingKey]:
    """Where a win counts, its main ranking first."""
    header = game.facts.header
    periods: list[Period] = ["daily"] if header.day else ["all", "week", "today"]
    rankings = (
        ranking_key(period, game.at, bots=header.bot, no_guess=header.no_guess, no_flag=no_flag)
        for period in periods
        for no_flag in ([False] if game.facts.flagged else [False, True])
    )
    return [each for each in rankings if not 0 < each.expires_at <= now]


def rankings_of_player(bot: bool, now: int) -> list[RankingKey]:
    """Every ranking in which a player may have a row that can still be seen."""
    return sorted(
        {
            ranking_key(period, now, bots=bot, no_guess=no_guess, no_flag=no_flag)
            for period in get_args(Period)
            for no_guess in (False, True)
            for no_flag in (False, True)
        }
    )
