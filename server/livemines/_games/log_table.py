"""The logs of ended games, in the archive."""

from sqlalchemy import select, update

from _livemines_core.events import Header

from .._archive.database import Database
from .._archive.rows import Put
from .._archive.schema.games import games, history
from .log_packing import pack_log, unpack_log


class LogTable:
    def __init__(self, database: Database) -> None:
        self._database = database

    def row(self, header: Header, records: list[bytes], at: int) -> Put:
        owner = None if header.rules.shared else header.owner
        values = {"id": header.id, "owner": owner, "kept_since": at, "log": pack_log(records)}
        return Put(games, values)

    async def read(self, game: str) -> list[bytes]:
        rows = await self._database.read(select(games.c.log).filter_by(id=game))
        return unpack_log(rows[0].log) if rows else []

    async def games_of(self, player: str) -> list[str]:
        query = select(games.c.id).join(history, history.c.game == games.c.id)
        return [row.id for row in await self._database.read(query.filter_by(player=player))]

    async def delete(self, *identifiers: str) -> None:
        await self._database.delete(games, games.c.id.in_(identifiers))

    async def oldest(self, before: int, most: int) -> dict[str, list[bytes]]:
        query = select(games.c.id, games.c.log).where(games.c.kept_since < before).limit(most)
        return {row.id: unpack_log(row.log) for row in await self._database.read(query)}

    async def after(self, game: str, most: int) -> dict[str, list[bytes]]:
        query = select(games.c.id, games.c.log).where(games.c.id > game).order_by(games.c.id)
        return {row.id: unpack_log(row.log) for row in await self._database.read(query.limit(most))}

    async def renew(self, identifiers: list[str], now: int) -> None:
        change = update(games).where(games.c.id.in_(identifiers)).values(kept_since=now)
        await self._database.writing(lambda connection: connection.execute(change))
