"""Simulated players answer puzzles whose true difficulty differs from their first rating."""

from bisect import bisect
from random import Random
from statistics import correlation, fmean

from _livemines_core.puzzles.rating import NEW_PUZZLE_DEVIATION, Rating, next_target, rate


def agreement(hidden, found):
    """Spearman's rank correlation."""
    ranks = ([sorted(values).index(it) for it in values] for values in (hidden, found))
    return correlation(*ranks)


def test_the_ratings_find_the_hidden_order_of_players_and_of_puzzles():
    random = Random(1)
    skills = [random.gauss(1400, 300) for _ in range(100)]
    by_logic = [random.uniform(600, 2100) for _ in range(300)]
    hardness = [rating + random.gauss(0, 300) for rating in by_logic]
    players = [Rating() for _ in skills]
    puzzles = [Rating(rating, NEW_PUZZLE_DEVIATION) for rating in by_logic]
    unseen = [set(range(len(puzzles))) for _ in skills]
    solved = []
    for _ in range(100):
        order = sorted(range(len(puzzles)), key=lambda at: puzzles[at].value)
        for who, skill in enumerate(skills):
            left = [at for at in order if at in unseen[who]]
            place = bisect(left, next_target(players[who], random), key=lambda at: puzzles[at][0])
            unseen[who].remove(which := left[min(place, len(left) - 1)])
            right = random.random() < 1 / (1 + 10 ** ((hardness[which] - skill) / 400))
            players[who], puzzles[which] = rate(players[who], puzzles[which], right=right)
            solved.append(right)

    of_players = agreement(skills, [it.value for it in players])
    of_puzzles = agreement(hardness, [it.value for it in puzzles])
    at_first, share = agreement(hardness, by_logic), fmean(solved)
    print(f"{of_players=:.3f} {of_puzzles=:.3f} {at_first=:.3f} {share=:.3f}")
    assert of_players > 0.95
    assert of_puzzles > 0.95 > 0.87 > at_first
    assert 0.55 < share < 0.75
    assert not any(it.provisional for it in players)


def test_glickmans_own_example_comes_out():
    # One rating period there is three games. Taken one at a time, they land within a point or two.
    player = Rating(1500, 200)
    for puzzle, right in ((1400, 30), True), ((1550, 100), False), ((1700, 300), False):
        player, _ = rate(player, Rating(*puzzle), right=right)
    assert abs(player.value - 1464) < 2
    assert abs(player.deviation - 151.4) < 2
