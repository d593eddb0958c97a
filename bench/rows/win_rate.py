"""The bot's win rate, offline on the rules. Game number `i` is dealt from seed `i`."""

from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from multiprocessing import get_context
from random import Random

from _livemines_core import view
from _livemines_core.coach.position import Position
from _livemines_core.coach.strategy import cells_to_open
from _livemines_core.deal import deal
from _livemines_core.events import Event, Header, Kind
from _livemines_core.game import apply, begin
from _livemines_core.levels import LEVELS, RankedLevel

from ..figure import Figure
from ..lab import Lab, unpin

_GAMES = 10_000
_GOALS = {"beginner": 0.96, "intermediate": 0.87, "expert": 0.49}


async def win_rates(lab: Lab) -> AsyncIterator[Figure]:
    unpin(0)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for level in LEVELS:
            rate = sum(pool.map(partial(_wins, level), range(_GAMES), chunksize=50)) / _GAMES
            margin, goal = 1.96 * sqrt(rate * (1 - rate) / _GAMES), _GOALS[level]
            what = f"The bot's wins in {_GAMES:,} {level} games"
            yield Figure(what, f"{rate:.1%} ± {margin:.1%}", goal=f"≥ {goal:.0%}", met=rate >= goal)


def _wins(level: RankedLevel, seed: int) -> bool:
    """One game. The strategy sees only the rows that a client would be sent."""
    size, random = LEVELS[level], Random(seed)
    game = begin(Header(format=1, id="", owner="", created_at=0, level=level, size=size))
    while not game.ended:
        position = Position.read(view.rows(game), size.mines)
        for x, y in position.grid.points(cells_to_open(position)):
            mines = deal(size, x, y, random).bitmap() if game.deals_at(x, y) else b""
            if not game.ended:
                game = apply(game, Event(Kind.REVEAL, 0, 0, x, y, mines))
    return game.status == "won"
