"""Ended games, on their way from Redis to the archive and in the end out of it.

A game's job copies its log and its history entries. It runs again when the game is no longer
recent, copies them once more, and only then takes them out of Redis. So Redis never drops what the
archive lacks, even after the database was restored from a backup.
"""

import asyncio
from contextlib import suppress

from _livemines_core.calendar import end_of_day
from _livemines_core.events import CHORD, unpack_event
from _livemines_core.game import Facts, Game, begin, fold
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.games import Result
from _livemines_core.result import result_of
from _livemines_core.visibility import is_listed

from .._archive.database import Database
from .._archive.errors import ArchiveUnavailable
from .._games.log_table import LogTable
from .._games.logs import ARCHIVING, GameLogs, read_header
from .._games.reader import game_of
from .._jobs.runner import JobRunner
from .._players.activity import Activity
from .._players.personal_data import DataHolder
from .._redis.clock import Clock
from .._redis.retention import Retention
from .history import ARCHIVING_HISTORY, History
from .history_table import HistoryTable
from .periods import rankings_of_win
from .results import entry_of, past_game
from .store import RankingStore

_ERASE = "archive-erase"
_ERASE_SECONDS = 0.5
_AT_ONCE = 256  # Their rows share one transaction.
_BUSY_MS = 1000
_EXPIRED_AT_ONCE = 200


class Archiving(DataHolder):
    """An `EndingEffect`."""

    def __init__(
        self,
        database: Database,
        logs: GameLogs,
        history: History,
        activity: Activity,
        rankings: RankingStore,
        jobs: JobRunner,
        clock: Clock,
        retention: Retention,
    ) -> None:
        self._database = database
        self._log_table = LogTable(database)
        self._history_table = HistoryTable(database)
        self._logs = logs
        self._history = history
        self._activity = activity
        self._rankings = rankings
        self._clock = clock
        self._retention = retention
        self._queue = jobs.queue
        jobs.register(_ERASE, database.erase, at_once=1)
        jobs.register(ARCHIVING, self._archive_game, _AT_ONCE)
        jobs.register(ARCHIVING_HISTORY, self._archive_history, at_once=4)

    async def record(self, game: Game, result: Result) -> None:
        await self._logs.queue_for_archive(game.facts.header.id, self._clock.now())

    async def erase(self, person: Person) -> None:
        await self._queue.add(_ERASE, person.id)
        # Trying at once means that the data is usually gone by the time the player is told.
        with suppress(ArchiveUnavailable, TimeoutError):
            async with asyncio.timeout(_ERASE_SECONDS):
                await self._database.erase(person.id)

    async def expire(self, before: int) -> None:
        """Delete old games, but for those behind a best time, which get another term."""
        while logs := await self._log_table.oldest(before, _EXPIRED_AT_ONCE):
            games = {name: await game_of(name, records) for name, records in logs.items()}
            best = await asyncio.gather(*map(self._is_among_best, games.values()))
            kept = [name for name, is_best in zip(games, best, strict=True) if is_best]
            await self._log_table.renew(kept, self._clock.now())
            await self._log_table.delete(*games.keys() - kept)

    async def _is_among_best(self, game: Game) -> bool:
        if game.status != "won" or (result := result_of(game)).unranked:
            return False
        level, entry = game.facts.header.level, entry_of(game, result)
        lasting = (it for it in rankings_of_win(game, self._clock.now()) if not it.expires_at)
        return any([await self._rankings.holds(ranking, level, entry) for ranking in lasting])

    async def _archive_game(self, identifier: str) -> int | None:
        if not (records := await self._logs.read_recent(identifier)):
            # It has been deleted, or an earlier run was cut short after it had dropped the log.
            if records := await self._log_table.read(identifier):
                await self._forget(_facts(identifier, records))
            return None
        facts, last_at = _facts(identifier, records), unpack_event(records[-1]).at
        rows = [self._log_table.row(facts.header, records, last_at)]
        listed = is_listed(begin(facts.header)._replace(facts=facts))
        for player in () if facts.header.rules.imported else facts.players:
            if not (past := await self._history.entry(player, identifier)):
                game = await game_of(identifier, records)
                past = past_game(game, result_of(game))
            rows.append(self._history_table.row(player, past, public=listed))
        await self._database.write(*rows)
        if (recent_until := self._recent_until(facts, last_at)) > self._clock.now():
            return recent_until
        # The log goes first. While it is there its ending can be run again, and only the history
        # entry keeps that from counting twice.
        if not await self._logs.drop_archived(identifier, len(records)):
            return self._clock.now() + _BUSY_MS
        await self._forget(facts)
        return None

    def _recent_until(self, facts: Facts, last_at: int) -> int:
        if facts.sealed:  # It has an event to come.
            return last_at + self._retention.unfinished_ms
        until = last_at + self._retention.finished_ms
        # The game is the only record that its player has had the day's one attempt.
        return max(until, end_of_day(last_at)) if facts.header.day else until

    async def _forget(self, facts: Facts) -> None:
        for player in facts.players:
            await self._forget_of(player, [facts.header.id])

    async def _forget_of(self, player: str, games: list[str]) -> None:
        await asyncio.gather(
            self._history.drop_archived(player, games), self._activity.forget(player, games)
        )

    async def _archive_history(self, player: str) -> None:
        """Move the entries whose logs expired before there was an archive."""
        entries = await self._history.entries(player)
        recent = await asyncio.gather(*(self._logs.is_recent(past.game) for past, _ in entries))
        alone = [entry for entry, has_log in zip(entries, recent, strict=True) if not has_log]
        if alone:
            row = self._history_table.row
            await self._database.write(*(row(player, past, public=seen) for past, seen in alone))
            await self._forget_of(player, [past.game for past, _ in alone])


def _facts(identifier: str, records: list[bytes]) -> Facts:
    """Who played, and whether it is sealed. Moves change neither, and are most of a fold's cost."""
    others = (unpack_event(record) for record in records[1:] if record[0] >> 4 > CHORD)
    return fold(begin(read_header(identifier, records)), others).facts
