"""The bot's win rate, offline on the rules: `python bench/win_rate.py [--games N] [LEVEL...]`."""

import argparse
import sys
from math import sqrt
from random import Random

from _livemines_core import view
from _livemines_core.coach.position import Position
from _livemines_core.coach.strategy import cells_to_open
from _livemines_core.deal import deal
from _livemines_core.events import Event, Header, Kind
from _livemines_core.game import apply, begin
from _livemines_core.levels import LEVELS, RankedLevel

GOALS = {"beginner": 0.96, "intermediate": 0.87, "expert": 0.49}


def wins(level: RankedLevel, random: Random) -> bool:
    """One game. The strategy sees only the rows that a client would be sent."""
    size = LEVELS[level]
    game = begin(Header(format=1, id="", owner="", created_at=0, level=level, size=size))
    while not game.ended:
        position = Position.read(view.rows(game), size.mines)
        for x, y in position.grid.points(cells_to_open(position)):
            mines = deal(size, x, y, random).bitmap() if game.deals_at(x, y) else b""
            if not game.ended:
                game = apply(game, Event(Kind.REVEAL, 0, 0, x, y, mines))
    return game.status == "won"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", metavar="LEVEL", help=", ".join(LEVELS))
    parser.add_argument("--games", type=int, default=10_000, help="per level (default: 10000)")
    parser.add_argument("--first", type=int, default=0, help="the seed of the first game")
    options = parser.parse_args()
    if options.games < 1 or set(options.levels) - set(LEVELS):
        parser.error(f"give at least one game, and levels from: {', '.join(LEVELS)}")

    missed = False
    for level in options.levels or LEVELS:
        seeds = range(options.first, options.first + options.games)
        won = sum(wins(level, Random(seed)) for seed in seeds)
        rate = won / options.games
        margin = 1.96 * sqrt(rate * (1 - rate) / options.games)
        missed |= rate < GOALS[level]
        print(
            f"{level:<13}{won}/{options.games}  {rate:.1%} ± {margin:.1%}  goal {GOALS[level]:.0%}",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
