"""Many games' figures, added up, and the findings that they support."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, median
from typing import Literal

from ..coach.sentences import fields
from ..protocol.insights import (
    Cause,
    Clicks,
    Cost,
    Deaths,
    Example,
    Finding,
    GameInsight,
    Report,
    TimePart,
)
from .wording import DRILLS, cause_finding, part_finding

LEAST_GAMES = 5

_LEAST_MOVES = 5  # A game that ended sooner says nothing about pace.
_LEAST_SHARE_OF_TIME = 0.01
_LEAST_MS_PER_GAME = 100
_LEAST_SHARE_OF_GAMES = 0.1
_LEAST_DEATHS = 3
_BEYOND_CHANCE = 3  # In standard errors. A dozen parts are tried, so two would be too few.
_CHANGE_BEYOND_CHANCE = 2.5
_MOST_FINDINGS = 3
_EXAMPLES = 3
_RUNS = 6

Change = Literal["better", "worse", "steady"]


def costs_of(games: Sequence[GameInsight]) -> list[Cost]:
    totals: Counter[TimePart] = Counter()
    for game in games:
        for part, spent in game.parts.items():
            totals[part] += spent.ms
    return [
        Cost(part=part, ms_per_game=max(0, round(ms / len(games))))
        for part, ms in totals.most_common()
    ]


def report_on(games: Sequence[GameInsight]) -> Report:
    """The games run from the oldest to the latest."""
    costs = costs_of(games)
    paces = [game.easy_ms or 0 for game in games if game.timed_moves >= _LEAST_MOVES]
    causes = Counter(game.cause for game in games if game.cause).most_common()
    needed = max(0, LEAST_GAMES - len(paces))
    return Report(
        games=len(games),
        costs=costs,
        games_needed=needed,
        findings=[] if needed else _findings(games, costs, causes),
        easy_ms=round(median(paces)) if paces else None,
        wins=sum(game.won for game in games),
        wins_allowed=sum(game.win_allowed for game in games),
        deaths=[Deaths(cause=cause, games=count) for cause, count in causes],
        clicks=_average([game.clicks for game in games if game.clicks]),
    )


def _average(wins: list[Clicks]) -> Clicks | None:
    if not wins:
        return None
    means = {name: fmean(getattr(win, name) for win in wins) for name in Clicks.model_fields}
    return Clicks(**{name: round(mean, 1) for name, mean in means.items()})


def _findings(
    games: Sequence[GameInsight], costs: list[Cost], causes: list[tuple[Cause, int]]
) -> list[Finding]:
    """Losing a tenth of the games and losing a tenth of the time cost about as many wins an hour.

    So both go by their share. Only the commonest mistake is named, or losses would fill the list.
    """
    supported = [cost for cost in costs if _is_supported(games, cost.part)][:_MOST_FINDINGS]
    least = max(_LEAST_DEATHS, _LEAST_SHARE_OF_GAMES * len(games))
    mistakes = [cause for cause, count in causes if cause != "luck" and count >= least]
    found = [_on_time(games, cost) for cost in supported]
    found += [_on_losses(games, cause) for cause in mistakes[:1]]
    return sorted(found, key=lambda finding: -finding.share)[:_MOST_FINDINGS]


def _is_supported(games: Sequence[GameInsight], part: TimePart) -> bool:
    """It has to matter and to be beyond chance, even without its worst game."""
    spent = sorted((it.parts[part] for it in games if part in it.parts), key=lambda it: it.ms)[:-1]
    return sum(it.ms for it in spent) >= max(
        _LEAST_SHARE_OF_TIME * sum(game.timed_ms for game in games),
        _LEAST_MS_PER_GAME * len(games),
        _BEYOND_CHANCE * sqrt(sum(it.variance for it in spent)),
    )


def _on_time(games: Sequence[GameInsight], cost: Cost) -> Finding:
    part, ms = cost.part, cost.ms_per_game
    worst = [(game, game.parts[part]) for game in games if part in game.parts]
    worst.sort(key=lambda each: -each[1].worst_ms)
    # By how much of its board each game cleared, or early losses would look like progress.
    usual_progress = fmean(game.progress for game in games)
    trend, change = _trend(
        games,
        amount=lambda game: game.parts[part].ms if part in game.parts else 0,
        weight=lambda game: game.progress / usual_progress,
    )
    return Finding(
        part=part,
        share=ms * len(games) / sum(game.timed_ms for game in games),
        ms_per_game=ms,
        trend=[max(0, round(each)) for each in trend],
        change=change,
        examples=[
            Example(game=game.game, move=spent.worst_move, cost_ms=spent.worst_ms)
            for game, spent in worst[:_EXAMPLES]
            if spent.worst_ms > 0
        ],
        drill=DRILLS[part],
        **fields(text=part_finding(part, ms)),
    )


def _on_losses(games: Sequence[GameInsight], cause: Cause) -> Finding:
    lost = [game for game in reversed(games) if game.cause == cause]
    trend, change = _trend(games, amount=lambda game: game.cause == cause, weight=lambda game: 1)
    return Finding(
        part=cause,
        share=len(lost) / len(games),
        trend=[round(each, 3) for each in trend],
        change=change,
        examples=[Example(game=game.game, move=game.fatal_move or 0) for game in lost[:_EXAMPLES]],
        drill=DRILLS[cause],
        **fields(text=cause_finding(cause, len(lost), len(games))),
    )


def _trend(
    games: Sequence[GameInsight],
    amount: Callable[[GameInsight], float],
    weight: Callable[[GameInsight], float],
) -> tuple[list[float], Change | None]:
    runs = min(_RUNS, len(games) // LEAST_GAMES)
    if runs < 2:
        return [], None
    samples = [(amount(game), weight(game)) for game in games]
    (old, old_variance), (new, new_variance) = map(_rate, _split(samples, 2))
    change: Change = "better" if new < old else "worse"
    if abs(new - old) <= _CHANGE_BEYOND_CHANCE * sqrt(old_variance + new_variance):
        change = "steady"
    return [_rate(run)[0] for run in _split(samples, runs)], change


def _split(samples: list[tuple[float, float]], runs: int) -> list[list[tuple[float, float]]]:
    count = len(samples)
    return [samples[count * run // runs : count * (run + 1) // runs] for run in range(runs)]


def _rate(samples: list[tuple[float, float]]) -> tuple[float, float]:
    """The amount for each unit of weight, and the variance of that estimate."""
    count, weights = len(samples), sum(weight for _, weight in samples)
    rate = sum(amount for amount, _ in samples) / weights
    squares = sum((amount - rate * weight) ** 2 for amount, weight in samples)
    return rate, squares / weights**2 * count / (count - 1)
