"""What a match does to two ratings, by openskill's Plackett-Luce model. `Skill` is a stored format.

The scale is Elo's: between settled ratings, a lead of 400 is odds of ten to one.

Anyone can make guests and have them lose, so results alone prove little. What cannot be handed
over is the time in which a player clears a board, and that sets how high wins can lift them.
"""

from collections.abc import Iterable
from math import log
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating
from pydantic import BaseModel, ConfigDict

from .levels import RankedLevel

START = 1500.0
PROVISIONAL_GAMES = 10
PROVISIONAL_CEILING = 1700.0
"""Beating a provisional player lifts nobody above this, since anyone can make new guests."""

_LEAST_FIELD = 10
_YOUNG_SERVER_MS = {"beginner": 15_000, "intermediate": 60_000, "expert": 180_000}
_POINTS_PER_LOG_TIME = 1500  # Honest ratings rise by about 1,000, so this leaves them room.
_UNPROVED_BELOW_BAR = 150
_LOWEST_CEILING = START + 50  # A newcomer's first win always shows.
_NEW_TIME_WEIGHT = 0.2
_MOST_WITHHELD = 300  # Points that were simply dropped would drag the whole field down.

_MODEL = PlackettLuce(mu=START, sigma=250.0, beta=123.0, tau=6.0)


class Skill(BaseModel):
    model_config = ConfigDict(extra="allow", frozen=True)

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    time_ms: float | None = None  # A moving average over the boards that they cleared in matches.
    withheld: float = 0  # Won, but not shown until their times allow it.

    @property
    def strength(self) -> float:
        return self.mu + self.withheld

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Bar(NamedTuple):
    """Where the top fifth of a level's ranked players begins, by rating and by time."""

    rating: float
    time_ms: float


class Evidence(NamedTuple):
    """What is known of a match beside who won it."""

    times_ms: tuple[int | None, int | None] = (None, None)  # None for a board not cleared.
    bar: Bar | None = None


NO_EVIDENCE = Evidence()


def bar_of(ranked: Iterable[Skill], level: RankedLevel) -> Bar:
    """Players with no time are left out, so guests who only lose do not move it."""
    timed = [(skill.strength, skill.time_ms) for skill in ranked if skill.time_ms]
    if len(timed) < _LEAST_FIELD:
        return Bar(PROVISIONAL_CEILING + _UNPROVED_BELOW_BAR, _YOUNG_SERVER_MS[level])
    ratings, times = zip(*timed, strict=True)
    edge = len(timed) // 5
    return Bar(sorted(ratings, reverse=True)[edge], sorted(times)[edge])


def rate(
    first: Skill, second: Skill, *, tie: bool = False, evidence: Evidence = NO_EVIDENCE
) -> tuple[Skill, Skill]:
    """Both skills after a match that the first won, unless it was a tie."""
    teams = [[_MODEL.rating(skill.strength, skill.sigma)] for skill in (first, second)]
    (one,), (other,) = _MODEL.rate(teams, ranks=[1, 1 if tie else 2])
    first, second = map(_timed, (first, second), evidence.times_ms)
    return _updated(first, second, one, evidence.bar), _updated(second, first, other, evidence.bar)


def _timed(skill: Skill, time_ms: int | None) -> Skill:
    if not time_ms:
        return skill
    usual = skill.time_ms or time_ms
    return skill.model_copy(update={"time_ms": usual * (time_ms / usual) ** _NEW_TIME_WEIGHT})


def _ceiling(own: Skill, bar: Bar | None) -> float:
    """How high wins may lift a player. It is under the bar unless their own times pass it."""
    if bar is None:
        return PROVISIONAL_CEILING
    unproved = min(max(bar.rating - _UNPROVED_BELOW_BAR, _LOWEST_CEILING), PROVISIONAL_CEILING)
    if own.time_ms is None:
        return unproved
    return max(unproved, bar.rating + _POINTS_PER_LOG_TIME * log(bar.time_ms / own.time_ms))


def _updated(own: Skill, opponent: Skill, new: PlackettLuceRating, bar: Bar | None) -> Skill:
    strength = new.mu
    if opponent.provisional:
        strength = min(strength, max(own.strength, PROVISIONAL_CEILING))
    if strength < own.strength:
        mu = strength - own.withheld
    else:
        mu = min(strength, max(own.mu, _ceiling(own, bar)))
    withheld = min(strength - mu, _MOST_WITHHELD)
    changes = {"mu": mu, "withheld": withheld, "sigma": new.sigma, "games": own.games + 1}
    return own.model_copy(update=changes)
