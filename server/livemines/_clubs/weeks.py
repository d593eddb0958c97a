"""A week's results. They are worked out from its attempts, so a late one can only correct them."""

from functools import cached_property, partial

from _livemines_core.clubs.calendar import Season
from _livemines_core.clubs.handicap import REMEMBERED_WEEKS, factors_of, par_of
from _livemines_core.clubs.tables import board_points, leaders, total
from _livemines_core.race_scoring import Run

from .._cache import Cache
from .._games.attempt_table import Attempt
from .._games.attempts import Attempts
from .club import Club, parts_of_board


def run_of(attempt: Attempt) -> Run:
    return Run(0, attempt.time_ms, attempt.status or "playing", attempt.progress)


class Week:
    def __init__(self, boards: list[dict[str, Attempt]]) -> None:
        self.boards = boards  # The attempts at each, by player.
        pars = {player: it.par for board in boards for player, it in board.items()}
        self.factors = factors_of(pars)
        self._runs = [{player: run_of(it) for player, it in board.items()} for board in boards]
        self.board_points = [board_points(runs, self.factors) for runs in self._runs]
        self.points = total(self.board_points)

    @cached_property
    def plain_points(self) -> dict[str, int]:
        return total([board_points(runs, {}) for runs in self._runs])


class Weeks:
    def __init__(self, attempts: Attempts) -> None:
        self._attempts = attempts
        self._wins = Cache[dict[str, float]](most=64, seconds=600)

    async def read(self, club: Club, week: int) -> Week:
        boards: dict[str, dict[str, Attempt]] = {it: {} for it in club.board_ids(week)}
        if week <= club.begun_week:
            rows = await self._attempts.table.at(list(boards))
            for attempt in await self._attempts.current(rows, club.calendar.end_of(week)):
                boards[attempt.board][attempt.player] = attempt
        return Week(list(boards.values()))

    async def points_in(self, club: Club, season: Season, this_week: int) -> list[dict[str, int]]:
        """Of each of its weeks that has begun."""
        return [(await self.read(club, it)).points for it in season.weeks if it <= this_week]

    async def par(self, club: Club, week: int, player: str) -> float | None:
        """It comes from earlier weeks, and is stored with the player's attempts in this one."""
        if not club.calendar.plan_of(week).handicap:
            return None
        paces: dict[int, list[float]] = {}
        for attempt, bbbv in await self._attempts.table.with_bbbv(player, club.id):
            if (played_in := parts_of_board(attempt.board)[1]) == week:
                return attempt.par
            if attempt.status == "won":
                paces.setdefault(played_in, []).append(max(attempt.time_ms, 1) / 1000 / bbbv)
        wins = await self._wins.get((club.id, week), partial(self._wins_before, club, week))
        return par_of(list(paces.values()), wins.get(player, 0))

    async def _wins_before(self, club: Club, week: int) -> dict[str, float]:
        wins: dict[str, float] = {}
        for earlier in range(max(1, week - REMEMBERED_WEEKS), week):
            if club.calendar.plan_of(earlier).handicap:
                winners = leaders((await self.read(club, earlier)).points)
                wins |= {it: wins.get(it, 0) + 1 / len(winners) for it in winners}
        return wins
