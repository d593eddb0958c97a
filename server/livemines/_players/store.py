"""Who the players are. The database has them all, and Redis a cache of those who came lately."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from _livemines_core.calendar import DAY_MS
from _livemines_core.protocol.base import Person
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.database import Database
from .._archive.grouping import Grouped
from .._archive.rows import deleted_among
from .._jobs.queue import JobQueue, enqueue_claimed
from .._redis.client import Redis
from .._redis.keys import spread
from . import player_table
from .account import Account
from .addresses import Addresses
from .names import variants

T = TypeVar("T")

SYNC = "sync_account"
"""A job that brings Redis in line with a player's rows. It is queued before they are changed."""
_GONE = "Deleted player"
_VISITOR_MS = 30 * DAY_MS  # For so long after a visit, a player can play with the database down.
_LOOKED_UP_MS = DAY_MS


def player_key(player: str) -> str:
    return spread("account", player)


def gone_key(player: str) -> str:
    """It keeps a late write from bringing a deleted player back into Redis."""
    return spread("gone", player)


def no_player(player: str) -> Refusal:
    text = Text(
        "players.missing",
        "There is no player '{player}'. They may have been deleted.",
        player=player,
    )
    return Refusal("not_found", text)


class PlayerStore:
    def __init__(self, redis: Redis, database: Database, queue: JobQueue) -> None:
        self.addresses = Addresses(redis, database)
        self.database = database
        self._caller = redis.caller
        self._queue = queue
        self._newcomers = Grouped(self._add, urgent=True)

    async def read(self, player: str) -> Account | None:
        cached, gone = await self._cached(player, "account")
        if cached[0] or gone:
            return None if gone else Account.model_validate_json(cached[0])
        return (await self._look_up([player])).get(player)

    async def require(self, player: str) -> Account:
        if (account := await self.read(player)) is None:
            raise no_player(player)
        return account

    async def people(self, players: Iterable[str]) -> list[Person]:
        """Today's names. Nothing else stores a name, so a new one shows everywhere at once."""
        ids = list(players)
        cached = await asyncio.gather(*(self._cached(it, "name", "bot", "face") for it in ids))
        found, unknown = {}, set()
        for player, ((name, bot, face), gone) in zip(ids, cached, strict=True):
            if name:
                found[player] = Person(
                    id=player,
                    name=name.decode(),
                    bot=bot == b"1",
                    face=face.decode() if face else None,
                )
            elif not gone:
                unknown.add(player)
        if unknown:
            found |= {player: it.person for player, it in (await self._look_up(unknown)).items()}
        return [found.get(it) or Person(id=it, name=_GONE, bot=False) for it in ids]

    async def create(self, account: Account, names: Iterable[str]) -> Account:
        """Under the first free name. With the database down, it keeps its own and follows later."""
        person, key = account.person, player_key(account.person.id)
        job = self._queue.lease(SYNC, person.id)
        fields = "name", person.name, "bot", int(person.bot), "account", account.model_dump_json()
        await self._caller.run(("HSET", key, "version", 0, *fields), enqueue_claimed(job))
        if not self.database.refuses_writes():
            with suppress(Refusal):
                account = await self._save(account, names) or account
                await self._queue.finish(job)
        return account

    async def save_newcomer(self, player: str) -> None:
        """Store a player who came while the database was down. For any other this does nothing."""
        (version, cached), _ = await self._cached(player, "version", "account")
        if version == b"0":
            account = Account.model_validate_json(cached)
            await self._save(account, variants(account.person.name))

    async def change(
        self,
        players: Collection[str],
        work: Callable[[Connection], T],
        then: Callable[[str], Awaitable[int | None]] | None = None,
    ) -> T:
        """A transaction that has these players to itself. If `then` is cut short, `SYNC` runs."""
        jobs = [self._queue.lease(SYNC, player) for player in players]
        for job in jobs:
            await self._queue.claim_for_now(job)
        result = await self.commit(players, work)
        with suppress(Refusal):
            for job in jobs:
                await self._queue.finish(job, await then(job.id) if then else None)
        return result

    async def commit(self, players: Collection[str], work: Callable[[Connection], T]) -> T:
        """Like `change`, for a job, which is itself run again if it is cut short."""

        def change(connection: Connection) -> tuple[T, dict[str, Account]]:
            player_table.hold(connection, players)
            result = work(connection)
            player_table.raise_versions(connection, players)
            return result, player_table.load(connection, players)

        for player in players:
            await self.save_newcomer(player)
        result, accounts = await self.database.writing(change)
        await asyncio.gather(*map(self._cache, accounts.values()))
        return result

    async def note_visit(self, player: str) -> None:
        await self._caller.run(("PEXPIRE", player_key(player), _VISITOR_MS, "XX"))

    async def forget(self, player: str) -> None:
        """Take a deleted player out of the cache."""
        mark = "SET", gone_key(player), "", "PX", _LOOKED_UP_MS
        await self._caller.run(("DEL", player_key(player)), mark, even_when_full=True)

    async def games(self, player: str) -> list[str]:
        """Those that Redis has."""
        found = await self._caller.get("ZRANGE", spread("games", player), 0, -1)
        return [game.decode() for game in found]

    async def forget_games(self, player: str) -> None:
        await self._caller.run(*(("DEL", spread(it, player)) for it in ("games", "unfinished")))

    def _cached(self, player: str, *fields: str) -> asyncio.Future[list[list[bytes]]]:
        return self._caller.run(
            ("HMGET", player_key(player), *fields), ("EXISTS", gone_key(player))
        )

    async def _look_up(self, players: Collection[str]) -> dict[str, Account]:
        def read(connection: Connection) -> tuple[dict[str, Account], set[str]]:
            found = player_table.load(connection, players)
            missing = set(players) - found.keys()
            return found, deleted_among(connection, missing) if missing else set()

        found, deleted = await self.database.reading(read)
        await asyncio.gather(*map(self._cache, found.values()), *map(self.forget, deleted))
        return found

    async def _save(self, account: Account, names: Iterable[str]) -> Account | None:
        added = await self._newcomers.add(player_table.Newcomer(account, iter(names)))
        stored = added.get(account.person.id)
        await (self._cache(stored, _VISITOR_MS) if stored else self.forget(account.person.id))
        return stored

    async def _add(self, newcomers: list[player_table.Newcomer]) -> dict[str, Account]:
        return await self.database.writing(partial(player_table.add_all, newcomers=newcomers))

    async def _cache(self, account: Account, lifetime_ms: int = _LOOKED_UP_MS) -> None:
        person = account.person
        keys = player_key(person.id), gone_key(person.id)
        shown = person.name, int(person.bot), person.face or ""
        values = account.version, *shown, account.model_dump_json()
        await self._caller.call("cache_account", keys, *values, lifetime_ms)
