"""What a match does to two ratings, by openskill's Plackett-Luce model. `Skill` is a stored format.

The scale is Elo's: between settled ratings, a lead of 400 is odds of ten to one.
"""

from openskill.models import PlackettLuce, PlackettLuceRating
from pydantic import BaseModel, ConfigDict

START = 1500.0
PROVISIONAL_GAMES = 10
PROVISIONAL_CEILING = 1700.0
"""Beating a provisional player lifts nobody above this, since anyone can make new guests."""

_MODEL = PlackettLuce(mu=START, sigma=250.0, beta=123.0, tau=6.0)


class Skill(BaseModel):
    model_config = ConfigDict(extra="allow", frozen=True)

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


def rate(first: Skill, second: Skill, *, tie: bool = False) -> tuple[Skill, Skill]:
    """Both skills after a match that the first won, unless it was a tie."""
    teams = [[_MODEL.rating(skill.mu, skill.sigma)] for skill in (first, second)]
    (one,), (other,) = _MODEL.rate(teams, ranks=[1, 1 if tie else 2])
    return _updated(first, second, one), _updated(second, first, other)


def _updated(own: Skill, opponent: Skill, new: PlackettLuceRating) -> Skill:
    mu = new.mu
    if opponent.provisional:
        mu = min(mu, max(own.mu, PROVISIONAL_CEILING))
    return own.model_copy(update={"mu": mu, "sigma": new.sigma, "games": own.games + 1})
