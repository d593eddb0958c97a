"""Handicaps. A player's par is their usual pace, in seconds per 3BV, and times are divided by it.

Par follows faster play at once and slower play hardly at all, so a slow week buys nothing.
"""

from collections.abc import Mapping, Sequence
from math import inf
from statistics import median

REMEMBERED_WEEKS = 26

_USUAL_BOARDS = 25
_LATEST_BOARDS = 4
_FORM = 1.15  # How much faster than par the latest boards may be before par follows them.
_RISE = 1.005  # The most that par grows in a week.
_WINNERS_CUT = 0.92  # It also evens out what times do not show, such as who hits more mines.
_ORDINARY_FALL = 1.25
_FALL_CUT = 0.3


def par_of(weeks: Sequence[Sequence[float]], weeks_won: float) -> float | None:
    """`weeks` has the paces of the boards cleared in each earlier week, the oldest first.

    `weeks_won` counts the remembered weeks that were won on handicap, a shared one in part.
    """
    par, pars, paces = inf, [], list[float]()
    for week in filter(None, weeks):
        paces += week
        usual, latest = median(paces[-_USUAL_BOARDS:]), median(paces[-_LATEST_BOARDS:])
        pars.append(par := min(par * _RISE, usual, latest * _FORM))
    if not pars:
        return None
    # Whoever began slowly and then sped up has had a generous par, and gives that back.
    fall = min(1, par * _ORDINARY_FALL / max(pars[-REMEMBERED_WEEKS:]))
    return float(par * _WINNERS_CUT**weeks_won * fall**_FALL_CUT)


def factors_of(pars: Mapping[str, float | None]) -> dict[str, float]:
    """What each time is multiplied by: 1 for the fastest, and for anyone who has no par yet."""
    fastest = min(filter(None, pars.values()), default=1)
    return {player: fastest / par if par else 1 for player, par in pars.items()}
