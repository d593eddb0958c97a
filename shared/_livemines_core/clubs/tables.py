"""The points of a week and of a season."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil

from ..race_scoring import Run, points


def board_points(runs: Mapping[str, Run], factors: Mapping[str, float]) -> dict[str, int]:
    """As in a race's round, with each winning time multiplied by its player's factor."""
    marks = {
        player: run._replace(at=run.started_at + round(run.time_ms * factors.get(player, 1))).mark
        for player, run in runs.items()
    }
    return points(runs, marks)


def total(boards: Sequence[Mapping[str, int]]) -> dict[str, int]:
    summed: Counter[str] = Counter()
    for board in boards:
        summed.update(board)
    return dict(summed)


def leaders(scores: Mapping[str, int]) -> list[str]:
    """Ties are shared, and nobody leads with no points."""
    most = max(scores.values(), default=0)
    return [player for player, score in scores.items() if score == most > 0]


def counted_weeks(season_weeks: int) -> int:
    return ceil(season_weeks * 2 / 3)


def season_points(weeks: Sequence[Mapping[str, int]], season_weeks: int) -> dict[str, int]:
    """Only a player's best weeks count, so one that is missed, or a late start, can be made up."""
    return {
        player: sum(sorted(week.get(player, 0) for week in weeks)[-counted_weeks(season_weeks) :])
        for player in total(weeks)
    }
