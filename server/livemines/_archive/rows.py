"""Writing and deleting rows of any table, inside a transaction that holds the lock."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Column, Connection, Table, bindparam, delete, select, tuple_

from .._redis.ids import derived_id
from .engines import insert_or_skip, upsert
from .schema.base import deleted_players, metadata

IDS: BindParameter[str] = bindparam("ids", expanding=True)
"""A list for `in_`, so that what runs for every game is built once.

A statement with its list inside is slow to build, and is a cycle that keeps the list in memory.
"""

_DELETED = select(deleted_players.c.digest).where(deleted_players.c.digest.in_(IDS))


class Put(NamedTuple):
    """A row to insert, or to replace the one that has its key."""

    table: Table
    values: dict[str, Any]


def _player_columns(table: Table) -> list[Column[str]]:
    return [column for column in table.columns if column.info.get("player")]


def digest_of_deleted(player: str) -> str:
    return derived_id("deleted", player)


def put_rows(connection: Connection, puts: Iterable[Put]) -> None:
    """Rows of a deleted player are dropped, so no late job brings them back."""
    batches: defaultdict[tuple[Table, tuple[str, ...]], list[dict[str, Any]]] = defaultdict(list)
    for table, values in puts:
        batches[table, tuple(values)].append(values)
    for (table, columns), rows in batches.items():
        for column in _player_columns(table):
            deleted = deleted_among(connection, {row.get(column.name) for row in rows})
            rows = [row for row in rows if row.get(column.name) not in deleted]
        if rows:
            connection.execute(upsert(connection.dialect.name, table, columns), rows)


def deleted_among(connection: Connection, players: Iterable[str | None]) -> set[str]:
    by_digest = {digest_of_deleted(player): player for player in players if player}
    return {by_digest[it] for it in connection.scalars(_DELETED, {"ids": list(by_digest)})}


def mark_deleted(connection: Connection, player: str) -> None:
    """This needs the exclusive lock, or a write under way could miss it."""
    put_rows(connection, [Put(deleted_players, {"digest": digest_of_deleted(player)})])


def delete_rows_of(connection: Connection, player: str, most: int) -> bool:
    """Gives whether more may be left."""
    columns = (column for table in metadata.sorted_tables for column in _player_columns(table))
    return any(delete_some(connection, it.table, it == player, most) == most for it in columns)


def insert_free(
    connection: Connection, key: Column[str], rows: Iterable[dict[str, Any]]
) -> set[str]:
    """Skip each row that shares a unique value with another. Gives the keys of the rest."""
    insert = insert_or_skip(connection.dialect.name, key.table).returning(key)
    return set(connection.scalars(insert, list(rows)))


def delete_some(connection: Connection, table: Table, condition: Any, most: int) -> int:
    key = tuple_(*table.primary_key)
    some = select(*table.primary_key).where(condition).limit(most).correlate(None)
    return connection.execute(delete(table).where(key.in_(some))).rowcount
