"""The built-in strategy's win rates, what a guess costs, and what `evaluate` adds to a move."""

from collections.abc import AsyncIterator
from os import cpu_count
from statistics import median
from time import process_time

from _livemines_core.coach.counting import Layouts
from _livemines_core.coach.groups import count_group
from _livemines_core.coach.position import Position
from _livemines_core.coach.strategy import reveals
from _livemines_core.levels import LEVELS, RankedLevel
from _livemines_core.practice import FirstClick, Practice
from _livemines_core.win_rates import wilson_interval
from livemines._evaluation.games import Run, outcomes, play
from livemines._evaluation.worker import BUILT_IN, Solver, Whereabouts

from ..figure import Figure, at_most, duration, percentile, under
from ..lab import Lab, unpin
from ..load import drive, echoers

_SEED = 2027  # Never tune the strategy on this one.
_GAMES = 20_000
_GOALS: dict[tuple[RankedLevel, FirstClick], float] = {
    ("beginner", "opening"): 0.97,
    ("intermediate", "opening"): 0.887,
    ("expert", "opening"): 0.54,
    ("expert", "safe"): 0.4,
}
_TIMED_GAMES = 100
_ROUNDS = 10
_ECHOERS = 200


async def win_rates(lab: Lab) -> AsyncIterator[Figure]:
    unpin(0)
    for (level, first_click), goal in _GOALS.items():
        run = Run(BUILT_IN, LEVELS[level], first_click, _SEED)
        played = outcomes(run, range(1, _GAMES + 1), cpu_count() or 1, timeout=60)
        wins = sum(sum(won.values()) for won in played)
        rate, (low, high) = wins / _GAMES, wilson_interval(wins, _GAMES)
        what = f"The bot's wins in {_GAMES:,} {level} games, first click {first_click}"
        measured = f"{rate:.2%} ({low:.2%} to {high:.2%})"
        yield Figure(what, measured, goal=f"≥ {goal:.1%}", met=rate >= goal)


async def costs(lab: Lab) -> AsyncIterator[Figure]:
    run, numbers = Run("recorded", LEVELS["expert"], "opening", _SEED), range(1, _TIMED_GAMES + 1)
    guesses: list[float] = []
    moves = [move for number in numbers for move in _played(run, number, guesses)]
    bare = await lab.bare()
    echoing = await echoers(lab, bare, _ECHOERS)
    echoes, engine = [], []
    for _ in range(_ROUNDS):
        began = bare.cpu()
        count = len(await drive(echoing, 0.25))
        echoes.append((bare.cpu() - began) / count)
        engine.append(_engine_cost(run, numbers, moves))
    echo, move = median(echoes), median(engine)
    yield under(0.1, f"An expert guess, median of {len(guesses)}", median(guesses), "echo", echo)
    yield Figure("↳ 99th percentile", duration(percentile(guesses, 99)))
    what = "`evaluate`'s own CPU per move"
    yield at_most(2, what, duration(move), f"echo {duration(echo)}", move / echo)


def _played(run: Run, number: int, guesses: list[float]) -> list[tuple[int, int]]:
    """The moves of one game. Each guess's time, with nothing cached, is added to `guesses`."""
    game = Practice(run.size, run.first_click, run.seed, number)
    while not game.ended:
        count_group.cache_clear()
        began = process_time()
        cells = reveals(game.rows, run.size.mines)
        took = process_time() - began
        if game.moves and not Layouts.of(Position.read(game.rows, run.size.mines)).decided().safe:
            guesses.append(took)
        for x, y in cells:
            if game.rows[y][x] == "#":
                game.reveal(x, y)
    return game.moves


def _engine_cost(run: Run, numbers: range, moves: list[tuple[int, int]]) -> float:
    """With a solver that only looks up its next move. Dealing the boards is included."""
    recorded, began = iter(moves), process_time()
    play(Solver(lambda rows, mines: next(recorded), Whereabouts()), run, numbers)
    return (process_time() - began) / len(moves)
