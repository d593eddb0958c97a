"""The bots that a player beats one after another, and how they play.

A move's effort is the same for every bot. A bot's pace is the effort that it gets through in a
second, and follows from the time on its card.
"""

from collections.abc import Container, Sequence
from math import log2, sqrt
from random import Random
from typing import NamedTuple

from .coach.logic import propagate, settle
from .coach.position import Position
from .coach.strategy import cells_to_open
from .grid import Cells, indices
from .levels import LEVELS, RankedLevel

# The medians over no-guess boards, which tests/matches/test_ladder.py measures.
_USUAL_EFFORT = {"beginner": 35.3, "intermediate": 161, "expert": 439}
_USUAL_MOVES = {"beginner": 16, "intermediate": 80, "expert": 210}

_FIRST_LOOK = 2
_PAIR_THOUGHT, _DEEP_THOUGHT = 4, 9
_UNEVENNESS = 0.3


class LadderBot(NamedTuple):
    id: str  # This is stored.
    seconds: tuple[float, float, float]  # Its median time, by level.
    slips: float  # Misclicks in a usual game. Some land on a mine.

    @property
    def name(self) -> str:
        return f"{self.id.capitalize()} Bot"

    def time_ms(self, level: RankedLevel) -> int:
        return round(1000 * self.seconds[list(LEVELS).index(level)])

    def pace(self, level: RankedLevel) -> float:
        return 1000 * _USUAL_EFFORT[level] / self.time_ms(level)

    def slip_chance(self, level: RankedLevel) -> float:
        return self.slips / _USUAL_MOVES[level]


LADDER = {
    bot.id: bot
    for bot in (
        LadderBot("puddle", (80, 300, 660), 0.9),
        LadderBot("thimble", (50, 210, 480), 0.7),
        LadderBot("teapot", (32, 140, 340), 0.5),
        LadderBot("sprocket", (20, 95, 240), 0.3),
        LadderBot("lantern", (13, 60, 160), 0.15),
        LadderBot("turbine", (9, 40, 100), 0),
        LadderBot("meteor", (6, 25, 70), 0),
        LadderBot("quasar", (3.5, 15, 45), 0),
    )
}


def bot_after(bot: str) -> LadderBot | None:
    return dict(zip(LADDER, list(LADDER.values())[1:], strict=False)).get(bot)


def opened(beaten: Container[str]) -> list[LadderBot]:
    """The bots that a player may race. The last is the one to try next."""
    bots = list(LADDER.values())
    highest = max((rung for rung, bot in enumerate(bots, 1) if bot.id in beaten), default=0)
    return bots[: highest + 1]


class Step(NamedTuple):
    x: int
    y: int
    effort: float


def next_step(
    rows: Sequence[str], mines: int, last: tuple[int, int] | None, slip_chance: float, seed: str
) -> Step:
    """A reveal, chosen from what a player sees, and the effort of finding and reaching it."""
    position, random = Position.read(rows, mines), Random(seed)
    safe, thought = _easiest(position)
    hand = last or (position.grid.width // 2, position.grid.height // 2)
    target = min(indices(safe), key=lambda at: position.distance(at, hand))
    # Fitts's law: the time to reach a cell grows with the logarithm of its distance.
    travel = log2(1 + sqrt(position.distance(target, hand)))
    effort = (0.5 + travel + thought + (0 if last else _FIRST_LOOK)) * random.lognormvariate(
        0, _UNEVENNESS
    )
    if random.random() < slip_chance:
        target = random.choice(indices(position.grid.spread(1 << target) & position.covered))
    return Step(*position.point(target), effort)


def _easiest(position: Position) -> tuple[Cells, int]:
    """The cells that the least reasoning opens, and the thought that it takes."""
    if (single := propagate(position.clues)) and single.safe:
        return single.safe, 0
    if (paired := settle(position.clues, position.grid.stride)) and paired.safe:
        return paired.safe, _PAIR_THOUGHT
    return cells_to_open(position), _DEEP_THOUGHT
