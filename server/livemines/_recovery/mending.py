"""Rebuilding Redis from the database. One process does it, while the gate holds all others back.

Every step is safe to repeat, and the epoch comes last, so a rebuild that is cut short starts over.
"""

import asyncio
import logging
from contextlib import suppress
from secrets import token_hex
from time import monotonic
from typing import Any

from sqlalchemy import Connection, Row, func, select, update

from _livemines_core.refusal import Refusal

from .._archive.database import Database
from .._archive.engines import lock
from .._archive.expiry import EXPIRY
from .._archive.migrating import migrate
from .._archive.schema.base import identity
from .._jobs.queue import JobQueue
from .._players.addresses import ADDRESS_KEY
from .._players.cookie import INSTALLATION
from .._players.notices import EVERYONE, Notices
from .._players.wiping import WIPE
from .._rankings.reindexing import Reindexing
from .._redis.client import Redis
from .._redis.epochs import CONFIRMED, epoch_key
from .._redis.errors import Unavailable
from .._redis.ids import new_id
from .._redis.keys import STORE_FORMAT, central, parts_of
from .._upgrade.upgrade import RELEASED_KINDS, drop_released_tables, upgrade
from .games import mend_games, reopen_sealed_games
from .pairing import DATABASE, FORMAT, check_pair, marks_in, read_epochs, read_redis_marks
from .players import mend_players, queue_unfinished_changes

log = logging.getLogger(__name__)

_LOCK = central("mending")
_LOCK_MS = 5000
_MIGRATION_SECONDS = 3600.0
_JUMP = 2**30  # Past every epoch that a node has seen, though the database never got it.


class Mending:
    def __init__(self, redis: Redis, database: Database, place: str, *, by_command: bool) -> None:
        """Both stores are the unchecked ones."""
        self._redis = redis
        self._caller = redis.caller
        self._database = database
        self._place = place
        self._by_command = by_command
        self._token = f"mending {new_id()}".encode()

    async def run(self, seen: dict[str, int], *, has_lost: bool) -> bool:
        """False if another process is at it, or has been since the epochs were `seen`."""
        take = "SET", _LOCK, self._token, "NX", "PX", _LOCK_MS
        if not (await self._caller.run(take, even_when_full=True))[0]:
            return False
        holding = asyncio.create_task(self._hold_lock())
        try:
            if has_lost and await read_epochs(self._caller, list(seen)) != seen:
                return False
            await self._rebuild(has_lost=has_lost)
            return True
        finally:
            holding.cancel()
            await self._if_ours(_LOCK, ("DEL", _LOCK))

    async def _rebuild(self, *, has_lost: bool) -> None:
        caller, database, links, began = (
            self._caller,
            self._database,
            self._caller.links(),
            monotonic(),
        )
        marks = await read_redis_marks(caller)
        site = await caller.get("GET", INSTALLATION)
        # A release has no epoch. One there is from an upgrade that was cut short, and lost nothing.
        resumes = marks.is_released and await caller.get("EXISTS", central("epoch"))

        def set_up(connection: Connection) -> Row[Any]:
            lock(connection, exclusive=True)
            check_pair(marks, marks_in(connection), database.place)
            migrate(connection)
            first = {
                "installation": site.decode() if site else new_id(),
                "address_key": token_hex(16),
            }
            connection.execute(update(identity).filter_by(address_key=None).values(first))
            connection.execute(
                update(identity).filter_by(epoch=0).values(redis_places=[self._place])
            )
            return connection.execute(select(identity)).one()

        own = await database.run(set_up, "set up", _MIGRATION_SECONDS)
        for link in links.values():
            link.checked = False  # This process, too, serves only once it has looked again.
        await self._set({DATABASE: own.id} | dict.fromkeys(map(epoch_key, links), self._token))
        was_in_use = bool(own.epoch) and not resumes
        if was_in_use:
            is_news = has_lost and not self._by_command
            why = "is empty, or older than the database" if is_news else "is to be rebuilt"
            log.warning("Redis at %s %s. Rebuilding it from the database", self._place, why)
        if marks.is_released or not own.epoch:
            await upgrade(self._redis, database, own.address_key.encode())
        epoch = await database.writing(self._take_over, exclusive=True)
        # An upgrade loses no move, but a release's store that a command restored may have.
        await self._clear(has_gap=has_lost and (was_in_use or self._by_command))
        await reopen_sealed_games(self._redis, database)
        await Reindexing(self._redis, database).rebuild()
        queue = JobQueue(caller, self._redis.clock)
        await queue_unfinished_changes(database, queue)
        if own.epoch:  # The job that wipes a deleted player from the files may have been lost.
            await queue.add(WIPE, "files")
        await queue.add(EXPIRY, "all")
        await Notices(caller).post(EVERYONE)
        site_keys = {INSTALLATION: own.installation, ADDRESS_KEY: own.address_key}
        await self._set({FORMAT: STORE_FORMAT, CONFIRMED: str(epoch), **site_keys})
        for tag, link in links.items():
            key = epoch_key(tag)
            # Redis may have lost data again meanwhile, or another process may have taken over.
            if caller.links()[tag] is not link or not await self._if_ours(
                key, ("SET", key, str(epoch))
            ):
                raise Unavailable("not ready")
        if was_in_use:
            log.warning("Redis is rebuilt, in %.1f s", monotonic() - began)

    def _take_over(self, connection: Connection) -> int:
        """From here on the database refuses the writes that were prepared before."""
        drop_released_tables(connection)
        stored: int = connection.execute(select(func.max(identity.c.epoch))).scalar_one()
        epoch = max(stored, self._caller.gate.epoch) + _JUMP
        places = {"redis_places": [self._place]} if self._by_command else {}
        connection.execute(update(identity).values(epoch=epoch, rebuilt=epoch, **places))
        return epoch

    async def _clear(self, *, has_gap: bool) -> None:
        """Drop what the database knows better, and keep what is in play."""
        async for keys in self._redis.scan():
            found: dict[str, list[str]] = {}
            stale = []
            for key in keys:
                kind, identifier = parts_of(key)
                found.setdefault(kind, []).append(identifier)
                if kind == "ranks" or kind in RELEASED_KINDS:
                    stale.append(key)
            await asyncio.gather(*(self._caller.run(("UNLINK", key)) for key in stale))
            await mend_players(self._redis, self._database, found)
            await mend_games(self._redis, self._database, found.get("game", []), has_gap=has_gap)

    async def _hold_lock(self) -> None:
        while True:
            await asyncio.sleep(_LOCK_MS / 5000)
            with suppress(Refusal):
                await self._if_ours(_LOCK, ("PEXPIRE", _LOCK, _LOCK_MS))

    async def _if_ours(self, key: str, command: tuple[object, ...]) -> bool:
        return await self._caller.run_if(
            [(("GET", key), self._token)], command, even_when_full=True
        )

    async def _set(self, values: dict[str, Any]) -> None:
        run = self._caller.run
        await asyncio.gather(*(run(("SET", *pair), even_when_full=True) for pair in values.items()))
