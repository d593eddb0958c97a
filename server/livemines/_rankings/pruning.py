"""Deleting old games. The totals stay, and so does each game that is among its player's best."""

import logging
from collections.abc import Collection
from functools import partial

from sqlalchemy import Connection, delete, func, select, update

from _livemines_core.calendar import HOUR_MS
from _livemines_core.modes import Mode
from _livemines_core.totals import RATE_GAMES

from .._archive.database import Database
from .._archive.schema.games import games, pointers
from .._archive.schema.results import results
from .._players.player_table import hold
from .._redis.clock import Clock
from .offers import offers_of_wins
from .profiles import best_times
from .reindexing import wins_of
from .result_rows import is_counted
from .result_table import Kind, recount

log = logging.getLogger(__name__)

_COUNT_SECONDS = 60
_AT_ONCE = 200
_BOTS_AT_ONCE = 2000


class Pruning:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def expire(self, before: int) -> None:
        """Delete old replays, as the operator asked. A best game gets another term."""
        deleted = 0
        while (
            some := await self._database.writing(partial(self._expire_some, before))
        ) is not None:
            deleted += some
        if deleted:
            log.info("Deleted %d games that were older than --keep-archived-days", deleted)

    async def trim_bots(self) -> None:
        """Keep only each bot's latest games of each kind, or bots would fill the disk."""
        kind = results.c["player", "level", "sort", "mode"]
        crowded = select(*kind).filter_by(bot=True).where(results.c.mode != "coop")
        crowded = crowded.group_by(*kind).having(func.count() > RATE_GAMES)
        found = await self._database.run(
            lambda it: it.execute(crowded).all(), "read", _COUNT_SECONDS
        )
        for player, level, sort, mode in found:
            trim = partial(self._trim_some, Kind(player, level, sort), mode)
            while await self._database.writing(trim):
                pass

    def _expire_some(self, before: int, connection: Connection) -> int | None:
        oldest = select(games.c.id, games.c.owner).where(games.c.kept_since < before)
        if not (old := {row.id: row.owner for row in connection.execute(oldest.limit(_AT_ONCE))}):
            return None
        best = old.keys() & self._best_games(connection, set(filter(None, old.values())))
        renewal = update(games).where(games.c.id.in_(best)).values(kept_since=self._clock.now())
        connection.execute(renewal)
        _delete_logs(connection, old.keys() - best)
        return len(old) - len(best)

    def _trim_some(self, kind: Kind, mode: Mode, connection: Connection) -> bool:
        hold(connection, [kind.player])
        if is_counted(mode, kind.level):
            recount(connection, kind)  # It sets the older games' figures aside.
        latest = select(results.c.game, results.c.ended_at).filter_by(mode=mode, **kind._asdict())
        latest = latest.order_by(results.c.started_at.desc(), results.c.game.desc())
        best = self._best_games(connection, [kind.player])
        # Within the hour, a game's log may still be written from Redis.
        settled = self._clock.now() - HOUR_MS
        older = connection.execute(latest.offset(RATE_GAMES))
        gone = [it.game for it in older if it.ended_at < settled and it.game not in best]
        _delete_logs(connection, gone := gone[:_BOTS_AT_ONCE])
        connection.execute(
            delete(results).filter_by(player=kind.player).where(results.c.game.in_(gone))
        )
        return len(gone) == _BOTS_AT_ONCE

    def _best_games(self, connection: Connection, players: Collection[str]) -> set[str]:
        best: set[str] = set()
        for player, wins in wins_of(connection, players).items():
            best |= {it.entry.game for it in offers_of_wins(wins, self._clock.now()) if it.entry}
            best |= {it.game for each in best_times(connection, player).values() for it in each}
        return best


def _delete_logs(connection: Connection, ids: Collection[str]) -> None:
    connection.execute(delete(games).where(games.c.id.in_(ids)))
    connection.execute(delete(pointers).where(pointers.c.game.in_(ids)))
