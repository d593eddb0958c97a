"""The ratings of players and puzzles, by Glicko. An answer is a game between the two.

A player who is 400 above a puzzle solves it ten times for each miss.
"""

from math import log, pi, sqrt
from random import Random
from typing import NamedTuple

from ..coach.position import Position
from ..coach.proof import Proof

EASIEST, HARDEST = 700, 2000
"""The range in which puzzles can be made to order."""
NEAR = 150
"""A puzzle suits a target if its rating is within this."""
ONE_NUMBER_AT_MOST = 900
"""No puzzle that needs only one number at a time is rated above this at first."""

NEW_PUZZLE_DEVIATION = 200.0
# With these floors a rating keeps moving: a player's because players improve.
_LEAST_PLAYER_DEVIATION = 60.0
_LEAST_PUZZLE_DEVIATION = 40.0
_PROVISIONAL_DEVIATION = 110.0
_Q = log(10) / 400

_HARDEST_STEP = {
    "full": 600,
    "satisfied": 600,
    "1-1": 1000,
    "1-2-1": 1150,
    "1-2-2-1": 1250,
    "pair": 1350,
    "counter": 1550,
    "deep": 1850,
}


class Rating(NamedTuple):
    value: float = 1100.0
    deviation: float = 300.0

    @property
    def provisional(self) -> bool:
        return self.deviation > _PROVISIONAL_DEVIATION


def rate(player: Rating, puzzle: Rating, *, right: bool) -> tuple[Rating, Rating]:
    """Both ratings after a first answer."""
    return (
        _after(player, puzzle, right, _LEAST_PLAYER_DEVIATION),
        _after(puzzle, player, not right, _LEAST_PUZZLE_DEVIATION),
    )


def next_target(player: Rating, random: Random) -> float:
    """About six in ten are solved. The spread keeps the pattern from being predictable."""
    return player.value + random.uniform(-300, 100)


def rating_of_logic(position: Position, proof: Proof) -> int:
    """A first rating: the proof's hardest step, and more for all that must be kept in mind."""
    main = [step for step in proof if step.pattern != "full"]
    hardest = max(main, key=lambda step: _HARDEST_STEP[step.pattern])
    unflagged = sum(step.pattern == "full" and bool(step.mines & ~position.flags) for step in proof)
    rating = _HARDEST_STEP[hardest.pattern] + 100 * min(unflagged, 3) + 100 * (len(main) - 1)
    if hardest.pattern in ("counter", "deep"):
        rating += 70 * max(0, len(hardest.clues) - 3)
    elif hardest.pattern != "satisfied":
        # A pattern is harder to see when it appears only after known mines are subtracted.
        rating += 100 * any(it.need != int(position.characters[it.at]) for it in hardest.clues)
    return rating


def _after(own: Rating, other: Rating, won: bool, least_deviation: float) -> Rating:
    weight = 1 / sqrt(1 + 3 * (_Q * other.deviation / pi) ** 2)
    expected = 1 / (1 + 10 ** (weight * (other.value - own.value) / 400))
    variance = 1 / (own.deviation**-2 + (_Q * weight) ** 2 * expected * (1 - expected))
    value = own.value + _Q * variance * weight * (won - expected)
    return Rating(value, max(sqrt(variance), least_deviation))
