"""Where new boards come from."""

from secrets import SystemRandom

from _livemines_core.coach.hard import deal_hard
from _livemines_core.coach.no_guess import deal_no_guess
from _livemines_core.deal import deal
from _livemines_core.fairness import LEAST_BBBV
from _livemines_core.grid import grid_of
from _livemines_core.layout import Layout
from _livemines_core.levels import LEVELS, RankedLevel, Size
from _livemines_core.sorts import Sort
from _livemines_core.stats import difficulty

from .._jobs.solver_pool import Solvers


class Dealer:
    def __init__(self, solvers: Solvers) -> None:
        self._solvers = solvers
        self._random = SystemRandom()

    def expect(self, sort: Sort) -> None:
        """Get ready for a deal that is likely to come soon."""
        if sort == "hard":
            self._solvers.dealing_hard.warm()
        elif sort == "no-guess":
            self._solvers.dealing.warm()

    async def deal(self, size: Size, sort: Sort, x: int, y: int) -> bytes:
        """The bitmap of a board on which (x, y) opens an area."""
        if sort == "hard":
            return await self._solvers.dealing_hard.run(deal_hard, size, x, y)
        if sort == "no-guess":
            return await self._solvers.dealing.run(deal_no_guess, size, x, y)
        return deal(size, x, y, self._random).bitmap()

    async def deal_contest(self, level: RankedLevel, sort: Sort) -> tuple[str, tuple[int, int]]:
        """A board for many to share, worth playing, as a header holds it; and its start."""
        size = LEVELS[level]
        start = size.width // 2, size.height // 2
        while True:
            bitmap = await self.deal(size, sort, *start)
            layout = Layout.from_bitmap(grid_of(size.width, size.height), bitmap)
            if difficulty(layout).bbbv >= LEAST_BBBV[level]:
                return bitmap.hex(), start
