"""Seeded populations with hidden skills, paired and rated by the server's own rules."""

from functools import cache
from random import Random
from statistics import correlation

import pytest

from _livemines_core.pairing import Seeker, pair
from _livemines_core.rating import PROVISIONAL_CEILING, PROVISIONAL_GAMES, Skill, rate

PLAYERS = 200
SEEDS = 1, 2, 3


@cache
def population(seed, evenings=240):
    """Each evening a quarter of them seek. A time is the player's own pace, give or take 20%."""
    random = Random(seed)
    paces = [random.lognormvariate(0, 0.4) for _ in range(PLAYERS)]
    skills = [Skill()] * PLAYERS
    for _ in range(evenings):
        present = random.sample(range(PLAYERS), PLAYERS // 4)
        for two in pair((Seeker(skills[i].rating, 0, i) for i in present), now=3000):
            times = {it.player: random.lognormvariate(0, 0.2) / paces[it.player] for it in two}
            winner, loser = sorted(times, key=times.get)
            skills[winner], skills[loser] = rate(skills[winner], skills[loser])
    return paces, skills


def ranks(values):
    return [sorted(values).index(value) for value in values]


@pytest.mark.parametrize("seed", SEEDS)
def test_ratings_recover_hidden_skill(seed):
    paces, skills = population(seed)
    assert correlation(ranks(paces), ranks([skill.mu for skill in skills])) > 0.95


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("matches_each", [1, PROVISIONAL_GAMES])
def test_beating_fresh_guests_over_and_over_does_not_reach_the_top(seed, matches_each):
    farmer = Skill()
    for _ in range(1000 // matches_each):
        guest = Skill()
        for _ in range(matches_each):
            farmer, guest = rate(farmer, guest)
    assert farmer.mu <= PROVISIONAL_CEILING
    assert sum(skill.mu > farmer.mu for skill in population(seed)[1]) > PLAYERS / 5


def test_a_strong_player_can_lose_rating_to_a_newcomer_and_a_tie_draws_two_together():
    strong, settled = Skill(mu=2000, sigma=80, games=50), Skill(mu=1900, sigma=80, games=50)
    assert rate(strong, Skill())[0].mu == 2000
    assert rate(Skill(), strong)[1].mu < 2000 < rate(strong, settled)[0].mu
    higher, lower = rate(strong, settled, tie=True)
    assert 1900 < lower.mu < higher.mu < 2000
