"""Who did what to whom. Of a deleted player, only the id stays."""

from typing import Any

from sqlalchemy import Connection, Select, select

from _livemines_core.protocol.moderation import AuditEntry

from .._archive.database import Database
from .._archive.rows import Put, put_rows
from .._archive.schema.moderation import audit, audit_names
from .._redis.ids import new_id

_NAMES = {"former_name", "new_name"}
_WITH_NAMES = (audit_names.c.player == audit.c.player) & (audit_names.c.id == audit.c.id)
_LATEST = (
    select(audit, *audit_names.c[*_NAMES])
    .outerjoin(audit_names, _WITH_NAMES)
    .order_by(audit.c.id.desc())
)


def note(connection: Connection, entry: AuditEntry) -> None:
    """Within the action's own transaction, so that neither is there without the other."""
    key = {"id": f"{entry.at:013} {new_id()}", "player": entry.player}
    puts = [Put(audit, entry.model_dump(exclude=_NAMES) | key)]
    if entry.new_name:
        puts.append(Put(audit_names, entry.model_dump(include=_NAMES) | key))
    put_rows(connection, puts)


class AuditLog:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def latest(self, most: int) -> list[AuditEntry]:
        return await self._read(_LATEST.limit(most))

    async def about(self, player: str) -> list[AuditEntry]:
        return await self._read(_LATEST.where(audit.c.player == player))

    async def _read(self, query: Select[Any]) -> list[AuditEntry]:
        return [AuditEntry(**row._mapping) for row in await self._database.read(query)]
