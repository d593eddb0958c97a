"""New puzzles, found by playing small boards until the wanted logic is the easiest move."""

from collections.abc import Iterator
from random import Random

from ..coach.guess_advice import GuessAdvice
from ..coach.logic import propagate
from ..coach.odds import TOLERANCE, Odds, odds_of
from ..coach.patterns import full
from ..coach.position import Position, union
from ..coach.proof import Proof, easiest_proof
from ..deal import deal
from ..game import Game
from ..grid import Cells, indices
from ..levels import Size
from ..protocol.coach import DrillPattern
from .puzzle import Puzzle, game_on, position_of
from .rating import EASIEST, HARDEST, NEAR, ONE_NUMBER_AT_MOST, rating_of_logic

_SIZE = Size(8, 7, 11)
_BASICS = ("full", "satisfied", "chord")
# Larger drills take long calculation, and no longer train recognition.
_MOST_NUMBERS = 4
_MOST_CELLS_TO_WEIGH = 12
_CLEAR_LEAD = 0.05
# A click at random on the rim should seldom be right.
_MOST_RIGHT_BY_CHANCE = 0.4


def make_batch(
    pattern: DrillPattern | None, target: float, count: int
) -> list[tuple[Puzzle, float]]:
    """Drills of a pattern, or else rated puzzles, each with its first rating."""
    random = Random()
    return [
        (make_drill(pattern, random), target) if pattern else make_rated(target, random)
        for _ in range(count)
    ]


def make_rated(target: float, random: Random) -> tuple[Puzzle, int]:
    """A puzzle whose logic is about as hard as `target`, and its first rating."""
    target = min(max(target, EASIEST), HARDEST)
    while True:
        stuck_only = target - NEAR > ONE_NUMBER_AT_MOST
        for game in _stages(random, stuck_only=stuck_only):
            position = position_of(game)
            if not (safe := odds_of(position).safe):
                continue
            plain = union(step.mines for step in full(position.clues, position.grid.stride))
            likely = union(clue.cells for clue in position.clues) & ~plain | safe
            if safe.bit_count() > _MOST_RIGHT_BY_CHANCE * likely.bit_count():
                continue
            flags = random.choice((plain, 0))
            rating = rating_of_logic(position._replace(flags=flags), easiest_proof(position, safe))
            if abs(rating - target) <= NEAR:
                return Puzzle.of(game._replace(flags=flags), safe), rating


def make_drill(pattern: DrillPattern, random: Random) -> Puzzle:
    while True:
        for game in _stages(random, stuck_only=pattern not in _BASICS):
            game, answers = _pose(pattern, game, random)
            if answers:
                return Puzzle.of(game, answers, pattern)


def _stages(random: Random, *, stuck_only: bool) -> Iterator[Game]:
    """The positions of one random game. `stuck_only` skips those that one number can advance."""
    start = random.randrange(_SIZE.width), random.randrange(_SIZE.height)
    layout = deal(_SIZE, *start, random)
    game = game_on(layout, start)
    while left := layout.safe ^ game.opened:
        settled = propagate(position_of(game).clues)
        easy = settled.safe if settled else 0
        if not (easy and stuck_only):
            yield game
        rim = left & layout.grid.spread(game.opened)
        seeds = easy or 1 << random.choice(indices(rim or left))
        game = game._replace(opened=game.opened | layout.flood(seeds, left))


def _pose(pattern: DrillPattern, game: Game, random: Random) -> tuple[Game, Cells]:
    """The position with its flags, and its answers. It has none if it does not suit the drill."""
    position = position_of(game)
    plain = list(full(position.clues, position.grid.stride))
    if pattern in _BASICS and not plain:
        return game, 0
    if pattern == "chord":
        flags = union(step.mines for step in random.sample(plain, (len(plain) + 3) // 4))
        return game._replace(flags=flags), _chords(position, flags)
    if pattern == "guess" and position.covered.bit_count() > _MOST_CELLS_TO_WEIGH + _SIZE.mines:
        return game, 0
    # Any certain cell is a right answer, even one that a harder pattern proves.
    odds = odds_of(position)
    if pattern == "full":
        return game, odds.mines
    game = game._replace(flags=union(step.mines for step in plain))
    if pattern == "guess":
        return game, 0 if odds.safe else _clearly_best_guesses(position, odds)
    shown = odds.safe and _shows(pattern, easiest_proof(position, odds.safe))
    return game, odds.safe if shown else 0


def _shows(pattern: DrillPattern, proof: Proof) -> bool:
    direct = all(step.pattern == "full" for step in proof[:-1])
    return direct and proof[-1].pattern == pattern and len(proof[-1].clues) <= _MOST_NUMBERS


def _chords(position: Position, flags: Cells) -> Cells:
    return union(
        1 << at
        for at, cells, need in position.clues
        if (cells & flags).bit_count() == need and cells & ~flags
    )


def _clearly_best_guesses(position: Position, odds: Odds) -> Cells:
    """The cells with the best odds, if they are just the guesses that the coach accepts."""
    risks = {at: odds.risk[at] for at in indices(position.covered & ~odds.mines)}
    least = min(risks.values())
    others = [risk for risk in risks.values() if risk > least + TOLERANCE]
    if not others or min(others) < least + _CLEAR_LEAD or len(risks) > _MOST_CELLS_TO_WEIGH:
        return 0
    best = union(1 << at for at, risk in risks.items() if risk <= least + TOLERANCE)
    advice = GuessAdvice(position, odds)
    agrees = all(advice.is_poor(1 << at) != bool(best >> at & 1) for at in risks)
    return best if agrees else 0
