"""JSON documents that change in Redis, and outlast their time there in the database."""

import asyncio
from itertools import compress

from sqlalchemy import select

from .._jobs.queue import enqueue
from .._redis.caller import Caller, Command
from .._redis.clock import Clock
from .._redis.keys import spread
from .database import Database
from .rows import Put
from .schema.games import documents

_SETTLE_MS = 1000  # Changes in quick succession are written once.


class ArchivedDocuments:
    """A changed document has no lifetime in Redis until a job has copied it.

    Deleting a player leaves documents alone, so they may hold players' ids but never names.
    """

    def __init__(
        self,
        caller: Caller,
        kind: str,
        lifetime_ms: int,
        clock: Clock,
        database: Database,
    ) -> None:
        self.kind = kind
        self.job = f"archive-{kind}"
        self._caller = caller
        self._lifetime_ms = lifetime_ms
        self._clock = clock
        self._database = database

    async def read(self, identifier: str) -> bytes:
        """The document, if Redis has it."""
        return await self._caller.get("GET", self._key(identifier)) or b""

    async def read_through(self, identifier: str) -> bytes:
        """Like `read`, but it asks the archive for what Redis lacks. Play must not wait for it."""
        if document := await self.read(identifier):
            return document
        query = select(documents.c.body).filter_by(kind=self.kind, id=identifier)
        rows = await self._database.read(query)
        return str(rows[0].body).encode() if rows else b""

    async def existing(self, identifiers: list[str]) -> set[str]:
        """Those of them that `read_through` would find."""
        asked = (self._caller.get("EXISTS", self._key(each)) for each in identifiers)
        found = set(compress(identifiers, await asyncio.gather(*asked)))
        query = (
            select(documents.c.id).filter_by(kind=self.kind).where(documents.c.id.in_(identifiers))
        )
        return found | {row.id for row in await self._database.read(query)}

    async def expire(self, before: int) -> None:
        old = (documents.c.kind == self.kind) & (documents.c.kept_since < before)
        await self._database.delete(documents, old)

    async def replace(
        self, identifier: str, seen: bytes, document: bytes, *commands: Command, draft_ms: int = 0
    ) -> bytes:
        """If `seen` is still there, store the document and run the commands. Gives what is there.

        With `draft_ms`, the document is not archived, and expires after that long.
        """
        if not draft_ms:
            commands += self.archiving(identifier)
        keys = [self._key(identifier), *(command[1] for command in commands)]
        stored: bytes = await self._caller.call(
            "replace", keys, seen, document, draft_ms or self._lifetime_ms, commands
        )
        return stored

    def archiving(self, identifier: str) -> tuple[Command, ...]:
        """Commands that hold a document in Redis until it is archived."""
        due = self._clock.now() + _SETTLE_MS
        return ("PERSIST", self._key(identifier)), *enqueue(self.job, identifier, due)

    async def archive(self, identifier: str) -> int | None:
        if not (document := await self.read(identifier)):
            return None
        row = {"kind": self.kind, "id": identifier, "kept_since": self._clock.now()}
        await self._database.write(Put(documents, row | {"body": document.decode()}))
        key = self._key(identifier)
        if await self._caller.call("expire_if_unchanged", [key], document, self._lifetime_ms):
            return None
        return self._clock.now()  # This write may have overtaken a newer one from another node.

    def _key(self, identifier: str) -> str:
        return spread(self.kind, identifier)
