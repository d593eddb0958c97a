"""The table behind `ArchivedDocuments`."""

from sqlalchemy import select

from .database import Database
from .rows import Put
from .schema.games import documents


class DocumentTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, kind: str, identifier: str) -> bytes:
        query = select(documents.c.body).filter_by(kind=kind, id=identifier)
        rows = await self._database.read(query)
        return str(rows[0].body).encode() if rows else b""

    async def existing(self, kind: str, identifiers: list[str]) -> set[str]:
        query = select(documents.c.id).filter_by(kind=kind).where(documents.c.id.in_(identifiers))
        return {row.id for row in await self._database.read(query)}

    async def write(self, kind: str, identifier: str, document: bytes, now: int) -> None:
        row = {"kind": kind, "id": identifier, "kept_since": now, "body": document.decode()}
        await self._database.write(Put(documents, row))

    async def expire(self, before: int) -> None:
        await self._database.delete(documents, documents.c.kept_since < before)
