"""Players' rows. Each function is a part of a transaction."""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import Connection, delete, select, update

from _livemines_core.protocol.base import Person
from _livemines_core.rating import Skill

from .._archive.rows import Put, deleted_among, insert_if_free, mark_deleted, put_rows
from .._archive.schema.players import deleting, players, secrets
from .._archive.schema.results import ratings
from .account import Account
from .names import forms_of

BANNED = select(players.c.id).where(players.c.banned_until > 0)
"""The ids of those who are banned, for lists that leave them out."""


def load(connection: Connection, ids: Collection[str]) -> dict[str, Account]:
    found = {
        row.id: Account(person=Person(id=row.id, name=row.name, bot=row.bot), **row._mapping)
        for row in connection.execute(select(players).where(players.c.id.in_(ids)))
    }
    if found:
        for row in connection.execute(select(secrets).where(secrets.c.player.in_(found))):
            found[row.player].secrets[row.digest] = row.kind
        for row in connection.execute(select(ratings).where(ratings.c.player.in_(found))):
            found[row.player].skills[row.level] = Skill(**row.skill)
    return found


def hold(connection: Connection, ids: Collection[str]) -> None:
    """Wait for other transactions about these players, and make later ones wait for this."""
    if connection.dialect.name != "sqlite":  # It has one writer at a time anyway.
        rows = select(players.c.id).where(players.c.id.in_(ids)).order_by(players.c.id)
        connection.execute(rows.with_for_update())


def add(connection: Connection, account: Account, names: Iterable[str]) -> Account | None:
    """Store a newcomer under the first free name. Gives what is stored, or None if deleted."""
    player = account.person.id
    if deleted_among(connection, [player]):
        return None
    for name in names:
        person = account.person.model_copy(update={"name": name})
        stored = account.model_copy(update={"person": person, "version": 1})
        if insert_if_free(connection, players, row_of(stored)):
            add_secrets(connection, player, account.secrets)
            return stored
        if found := load(connection, [player]):
            return found[player]
    raise RuntimeError("No free name was found")


def row_of(account: Account) -> dict[str, Any]:
    fields = account.model_dump(exclude={"person", "secrets", "skills"})
    person = account.person
    return fields | {"id": person.id, "bot": person.bot} | name_columns(person.name)


def name_columns(name: str) -> dict[str, str]:
    case, look = forms_of(name)
    return {"name": name, "name_case": case, "name_look": look}


def holders_of_name(connection: Connection, name: str) -> list[str]:
    """Who has this name in any case, and then who has one that looks like it."""
    case, look = forms_of(name)
    same, alike = players.c.name_case == case, players.c.name_look == look
    return list(connection.scalars(select(players.c.id).where(same | alike).order_by(same.desc())))


def set_columns(connection: Connection, player: str, **values: object) -> None:
    connection.execute(update(players).filter_by(id=player).values(values))


def raise_versions(connection: Connection, ids: Collection[str]) -> None:
    rows = update(players).where(players.c.id.in_(ids))
    connection.execute(rows.values(version=players.c.version + 1))


def add_secrets(connection: Connection, player: str, kinds: dict[str, str]) -> None:
    if rows := [{"digest": it, "player": player, "kind": kind} for it, kind in kinds.items()]:
        connection.execute(secrets.insert(), rows)


def void_secrets(connection: Connection, player: str, *kinds: str, but: str = "") -> None:
    void = secrets.c.kind.in_(kinds), secrets.c.digest != but
    connection.execute(delete(secrets).filter_by(player=player).where(*void))


def holder_of_secret(connection: Connection, digest: str, kind: str) -> str | None:
    holder: str | None = connection.scalar(
        select(secrets.c.player).filter_by(digest=digest, kind=kind)
    )
    return holder


def remove(connection: Connection, player: str) -> None:
    """The step that makes a deletion certain. It needs the exclusive lock."""
    mark_deleted(connection, player)
    put_rows(connection, [Put(deleting, {"player": player})])
    connection.execute(delete(players).filter_by(id=player))
    connection.execute(delete(secrets).filter_by(player=player))
