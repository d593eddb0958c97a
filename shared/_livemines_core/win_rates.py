"""95% intervals for win rates."""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """It stays between 0 and 1, and is honest about a few games or a perfect record."""

    def lower(wins: int) -> float:
        spread = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
        return (wins + _Z**2 / 2 - spread) / (games + _Z**2) if wins else 0.0

    return lower(wins), 1 - lower(games - wins)


def paired_difference(gained: int, lost: int, games: int) -> tuple[float, float, float]:
    """One win rate less another on the same boards, and its interval, by Agresti and Min.

    Only the first player won the `gained` boards, and only the second the `lost` ones.
    """
    padded = games + 2
    centre = (gained - lost) / padded
    spread = _Z * sqrt(gained + lost + 1 - (gained - lost) ** 2 / padded) / padded
    return (gained - lost) / games, max(centre - spread, -1), min(centre + spread, 1)
