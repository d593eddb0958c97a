"""The one seam through which a game's ending reaches the subjects.

The script that stores an ending also queues a job for it, so its effects happen whichever node
dies and whether or not anyone looks. The node that stored it runs that job at once.
"""

import asyncio
from collections import Counter
from typing import Protocol

from _livemines_core.game import Game
from _livemines_core.protocol.games import Result
from _livemines_core.result import result_of

from .._jobs.queue import Job
from .._jobs.runner import JobRunner
from .logs import ENDING, GameLogs
from .reader import game_of

_WAITS_SECONDS = (0.005, 0.02, 0.05, 0.1, 0.25, 0.5)

stored: Counter[tuple[str, str]] = Counter()
"""The endings that this node stored, by mode and status, since the metrics last took them."""


class EndingEffect(Protocol):
    async def record(self, game: Game, result: Result) -> None:
        """Take note of an ended game, and add to its result. This has to be safe to repeat.

        A sealed game comes here when it ends, and again when it is unsealed.
        """


class Standings(Protocol):
    async def describe(self, game: Game, result: Result) -> None:
        """Add to a result what has followed from it, without writing anything."""


class Endings:
    def __init__(self, logs: GameLogs, jobs: JobRunner, standings: Standings) -> None:
        self.effects: list[EndingEffect] = []  # Run in this order.
        self._logs = logs
        self._jobs = jobs
        self._standings = standings
        jobs.register(ENDING, self._record_from_log)

    def lease(self, game: str) -> Job:
        return self._jobs.queue.lease(ENDING, game)

    async def record(self, game: Game, job: Job) -> Result:
        """For the node that stored the ending. If this fails, the queue tries again."""
        stored[game.facts.header.mode, game.status] += 1
        result = result_of(game)
        await self._jobs.run(job, lambda _: self._record(game, result))
        return result

    async def read(self, game: Game) -> Result:
        """For everyone else. A win that is being ranked just now is worth a short wait."""
        result = result_of(game)
        if game.status == "won" and not result.unranked:
            for seconds in _WAITS_SECONDS:
                if not await self._jobs.queue.holds(ENDING, game.facts.header.id):
                    await self._standings.describe(game, result)
                    break
                await asyncio.sleep(seconds)
        return result

    async def _record_from_log(self, identifier: str) -> None:
        if not (records := await self._logs.read_recent(identifier)):
            return  # Its player has been deleted, or it has had its effects and been archived.
        game = await game_of(identifier, records)
        if game.ended and not game.facts.header.rules.imported:
            await self._record(game, result_of(game))

    async def _record(self, game: Game, result: Result) -> None:
        for effect in self.effects:
            await effect.record(game, result)
