"""Seeded populations with hidden skills, paired and rated by the server's own rules."""

from copy import deepcopy
from functools import cache
from itertools import combinations
from random import Random
from statistics import correlation

import pytest

from _livemines_core.pairing import Seeker, pair
from _livemines_core.rating import PROVISIONAL_CEILING, Bar, Evidence, Skill, bar_of, rate

PLAYERS = 200
MEDIAN_MS = 90_000
SEEDS = 1, pytest.param(2, marks=pytest.mark.long), pytest.param(3, marks=pytest.mark.long)


class Server:
    """A time is the player's own, give or take 20%. Only the winner's is in when it is rated."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.usual_ms, self.skills = [], []

    def admit(self, times_ms):
        self.usual_ms += times_ms
        self.skills += [Skill()] * len(times_ms)
        return range(len(self.skills) - len(times_ms), len(self.skills))

    def admit_crowd(self, count, median_ms):
        return self.admit([median_ms * self.random.lognormvariate(0, 0.4) for _ in range(count)])

    def time_of(self, player):
        return round(self.usual_ms[player] * self.random.lognormvariate(0, 0.2))

    def bar(self):
        return bar_of((it for it in self.skills if not it.provisional), "intermediate")

    def count(self, winner, loser, time_ms, bar):
        skills, evidence = self.skills, Evidence((time_ms, None), bar)
        skills[winner], skills[loser] = rate(skills[winner], skills[loser], evidence=evidence)

    def evening(self, present):
        bar = self.bar()
        for two in pair((Seeker(self.skills[i].rating, 0, i) for i in present), now=3000):
            (time_ms, winner), (_, loser) = sorted((self.time_of(s.player), s.player) for s in two)
            self.count(winner, loser, time_ms, bar)

    def farm(self, guests, *, plays, days=2):
        """Each guest hands ten wins a day to each one before it, the weakest pairs first."""
        for _ in range(days):
            for loser, winner in combinations(reversed(guests), 2):
                bar = self.bar()
                for _ in range(10):
                    self.count(winner, loser, self.time_of(winner) if plays else None, bar)

    def agreement(self, players):
        """The rank correlation of their ratings with their hidden skills."""
        ratings, paces = zip(
            *((self.skills[i].mu, -self.usual_ms[i]) for i in players), strict=True
        )
        return correlation(*([sorted(of).index(it) for it in of] for of in (ratings, paces)))

    def share_above(self, players):
        """How much of the honest population is rated above the best of these."""
        best = max(self.skills[i].mu for i in players)
        return sum(skill.mu > best for skill in self.skills[:PLAYERS]) / PLAYERS


@cache
def _established(seed, median_ms):
    server = Server(seed)
    everyone = server.admit_crowd(PLAYERS, median_ms)
    for _ in range(240):
        server.evening(server.random.sample(everyone, PLAYERS // 4))
    return server


def established(seed, median_ms=MEDIAN_MS):
    """200 honest players, after about 60 matches each."""
    return deepcopy(_established(seed, median_ms))


@pytest.mark.parametrize("seed", SEEDS)
def test_ratings_recover_hidden_skill(seed):
    assert established(seed).agreement(range(PLAYERS)) > 0.95


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("guests", [3, 5, 16])
@pytest.mark.parametrize("plays", [False, True])
def test_a_farm_of_a_middling_player_stays_out_of_the_top_fifth(seed, guests, plays):
    server = established(seed)
    server.farm(farm := server.admit([MEDIAN_MS] * guests), plays=plays)
    assert server.share_above(farm) > 0.2
    assert plays or max(server.skills[i].mu for i in farm) <= PROVISIONAL_CEILING


@pytest.mark.long
@pytest.mark.parametrize("median_ms", [25_000, 300_000])
def test_the_bar_follows_the_servers_own_players(median_ms):
    server = established(1, median_ms)
    assert server.agreement(range(PLAYERS)) > 0.95
    server.farm(farm := server.admit([median_ms] * 16), plays=True)
    assert server.share_above(farm) > 0.2


@pytest.mark.parametrize("guests", [3, 5, 16])
def test_wins_with_no_play_lift_nobody_above_1700_on_a_new_server(guests):
    server = Server(1)
    server.farm(server.admit([MEDIAN_MS] * guests), plays=False)
    assert max(skill.mu for skill in server.skills) == PROVISIONAL_CEILING


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fast_newcomer_reaches_the_top(seed):
    server = established(seed)
    (newcomer,) = server.admit([min(server.usual_ms)])
    for _ in range(40):
        server.evening([newcomer, *server.random.sample(range(PLAYERS), 19)])
    assert server.share_above([newcomer]) < 0.1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("alone", [False, True])
def test_a_slow_class_that_plays_only_itself_gets_its_right_order(seed, alone):
    server = Server(seed) if alone else established(seed)
    pupils = server.admit_crowd(30, 3 * MEDIAN_MS)
    for _ in range(60):
        server.evening(server.random.sample(pupils, 20))
    assert server.agreement(pupils) > 0.9


def test_a_strong_player_can_lose_rating_to_a_newcomer_and_a_tie_draws_two_together():
    strong, settled = (Skill(mu=mu, sigma=80, games=50, time_ms=30_000) for mu in (2000, 1900))
    known = Evidence(bar=Bar(1800, 60_000))
    assert rate(strong, Skill(), evidence=known)[0].mu == 2000
    assert rate(Skill(), strong)[1].mu < 2000 < rate(strong, settled, evidence=known)[0].mu
    higher, lower = rate(strong, settled, tie=True, evidence=known)
    assert 1900 < lower.mu < higher.mu < 2000
