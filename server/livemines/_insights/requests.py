"""Insights and a replay's picture: which games they cover. The thinking is done in a worker."""

import asyncio
import logging
from functools import partial
from typing import NamedTuple

from _livemines_core.insights.report import costs_of, report_on
from _livemines_core.levels import LEVELS, RankedLevel
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.insights import (
    GameInsight,
    GetInsights,
    GetTimeSpent,
    Insights,
    InsightsRecord,
    TimeSpent,
)
from _livemines_core.protocol.players import ExportPage
from _livemines_core.refusal import Refusal

from .._games.logs import GameLogs
from .._games.secrecy import Secrecy
from .._jobs.solver_pool import Pool, WorkerFailed
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.holders import DataHolder
from .._rankings.history import History
from .table import Ended, InsightTable
from .work import summary_of, time_spent_within

log = logging.getLogger(__name__)

RECENT_GAMES = 100
_PROGRESS_SECONDS = 0.5
_SET_ASIDE_SECONDS = 1200  # Longer than a run in which every game fails.


class _Recent(NamedTuple):
    """A player's recent games at a level, the oldest first, and what is known of each so far."""

    games: list[Ended]
    found: dict[str, GameInsight | None]

    def waiting(self) -> list[Ended]:
        return [ended for ended in self.games if ended.game not in self.found]

    def evidence(self) -> list[GameInsight]:
        return [insight for ended in self.games if (insight := self.found.get(ended.game))]


class _Run(NamedTuple):
    recent: _Recent
    task: asyncio.Task[None]


class InsightRequests(DataHolder):
    """Analysis costs more than play does, so it is done for those who ask, and kept."""

    def __init__(
        self,
        table: InsightTable,
        history: History,
        logs: GameLogs,
        secrecy: Secrecy,
        pool: Pool,
        analysis_seconds: float,
    ) -> None:
        self._table = table
        self._history = history
        self._logs = logs
        self._secrecy = secrecy
        self._pool = pool
        self._picture_seconds = analysis_seconds / 3  # A long game stops early enough to be sent.
        self._runs: dict[tuple[str, str], _Run] = {}
        # A game that broke its worker is not stored as no evidence: the machine may have been busy.
        self._set_aside: set[str] = set()

    @handles(GetTimeSpent, slow=True)
    async def time_spent(self, visitor: Visitor, request: GetTimeSpent) -> TimeSpent:
        _, records = await self._secrecy.revealed_log(request.game, visitor.player.id)
        return await self._pool.run(time_spent_within, self._picture_seconds, records)

    @handles(GetInsights, slow=True)
    async def insights(self, visitor: Visitor, request: GetInsights) -> Insights:
        player = visitor.player.id
        level = request.level or await self._latest_level(player)
        if run := self._runs.get((player, level)):
            await asyncio.wait([run.task], timeout=_PROGRESS_SECONDS)
            if not run.task.done():
                return _progress(level, run.recent)
        # Also after a run, since a game may have ended while it went on.
        recent = await self._recent(player, level)
        if recent.waiting():
            run = self._runs.get((player, level)) or self._start(player, level, recent)
            await asyncio.wait([run.task], timeout=_PROGRESS_SECONDS)
            if not run.task.done():
                return _progress(level, run.recent)
            run.task.result()
            recent.found.update(run.recent.found)
        if recent.waiting():
            return _progress(level, recent)
        return Insights(level=level, complete=True, **dict(report_on(recent.evidence())))

    async def _latest_level(self, player: str) -> RankedLevel:
        games = await self._played(player) + await self._table.claimed(player)
        latest = max((ended for ended in games if ended.level in LEVELS), default=None)
        return next((it for it in LEVELS if latest and it == latest.level), "intermediate")

    async def _recent(self, player: str, level: str) -> _Recent:
        played, claimed, found = await asyncio.gather(
            self._played(player, level=level),
            self._table.claimed(player),
            self._table.analysed(player, level),
        )
        games = sorted(played + [ended for ended in claimed if ended.level == level])
        return _Recent(
            [it for it in games[-RECENT_GAMES:] if it.game not in self._set_aside], found
        )

    async def _played(self, player: str, **only: str) -> list[Ended]:
        _, past = await self._history.page(player, 0, RECENT_GAMES, own=True, mode="solo", **only)
        return [Ended(it.ended_at, it.game, it.level) for it in past if not it.hard]

    def _start(self, player: str, level: str, recent: _Recent) -> _Run:
        task = asyncio.create_task(self._analyse(player, recent))
        task.add_done_callback(partial(self._finished, (player, level)))
        run = self._runs[player, level] = _Run(recent, task)
        return run

    def _finished(self, key: tuple[str, str], task: asyncio.Task[None]) -> None:
        del self._runs[key]
        # Its asker may have left. A refusal is met again by the run that their next request starts.
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refusal):
            log.error("A player's games could not be analysed", exc_info=error)

    async def _analyse(self, player: str, recent: _Recent) -> None:
        """One game to a job, so that everyone who is waiting takes turns at the worker."""
        done: dict[Ended, GameInsight | None] = {}
        try:
            for ended in reversed(recent.waiting()):
                records = await self._logs.read(ended.game)
                try:
                    done[ended] = await self._pool.run(summary_of, records) if records else None
                except WorkerFailed:
                    self._set_aside.add(ended.game)
                    retry = partial(self._set_aside.discard, ended.game)
                    asyncio.get_running_loop().call_later(_SET_ASIDE_SECONDS, retry)
                recent.found[ended.game] = done.get(ended)
        finally:
            await self._table.keep(player, done)
        if older := recent.found.keys() - {ended.game for ended in recent.games}:
            await self._table.forget(player, older)

    async def export(self, person: Person, first_page: ExportPage) -> None:
        first_page.insights = InsightsRecord(
            games=await self._table.all_analysed(person.id),
            claimed_imports=[ended.game for ended in await self._table.claimed(person.id)],
        )


def _progress(level: RankedLevel, recent: _Recent) -> Insights:
    games = recent.evidence()
    return Insights(
        level=level,
        complete=False,
        games=len(games),
        waiting=len(recent.waiting()),
        costs=costs_of(games),
    )
