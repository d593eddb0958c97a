"""Guests who have finished no game are deleted when they have stayed away for long."""

from collections.abc import Awaitable, Callable
from functools import partial

from sqlalchemy import Connection, exists, select, update

from .._archive.schema.players import players as table
from .._archive.schema.results import results
from .._jobs.runner import JobRunner
from .._redis.client import Redis
from .account import Account
from .store import PlayerStore

_VISIT = "note_visit"
_AT_ONCE = 200


class Guests:
    def __init__(
        self,
        redis: Redis,
        players: PlayerStore,
        jobs: JobRunner,
        delete: Callable[[str], Awaitable[None]],
    ) -> None:
        self._clock = redis.clock
        self._lifetime_ms = redis.retention.guest_ms
        self._players = players
        self._queue = jobs.queue
        self._delete = delete
        jobs.register(_VISIT, self._store_visit, at_once=2)

    async def note_visit(self, account: Account) -> None:
        """A hello does not wait for the database, and most write nothing to it."""
        await self._players.note_visit(account.person.id)
        if account.seen_at and self._clock.now() - account.seen_at > self._lifetime_ms // 100:
            await self._queue.add(_VISIT, account.person.id)

    async def expire(self) -> None:
        idle = partial(_idle_guests, since=self._clock.now() - self._lifetime_ms)
        while guests := await self._players.database.writing(idle):
            for guest in guests:
                if await self._queue.holds(_VISIT, guest):
                    await self._store_visit(guest)
                else:
                    await self._delete(guest)

    async def _store_visit(self, player: str) -> None:
        visit = update(table).filter_by(id=player).where(table.c.seen_at.is_not(None))
        visit = visit.values(seen_at=self._clock.now())
        await self._players.commit([player], lambda connection: connection.execute(visit))


def _idle_guests(connection: Connection, since: int) -> list[str]:
    idle = table.c.seen_at < since
    has_finished = exists().where(results.c.player == table.c.id, results.c.status != "given_up")
    connection.execute(update(table).where(idle, has_finished).values(seen_at=None))
    return list(connection.scalars(select(table.c.id).where(idle).limit(_AT_ONCE)))
