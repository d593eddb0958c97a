"""Players' rows. Each function is a part of a transaction."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, select, update

from _livemines_core.protocol.base import Person
from _livemines_core.rating import Skill

from .._archive.rows import IDS, Put, deleted_among, insert_free, mark_deleted, put_rows
from .._archive.schema.players import deleting, players, secrets
from .._archive.schema.results import ratings
from .account import Account
from .names import forms_of

BANNED = select(players.c.id).where(players.c.banned_until > 0)
"""The ids of those who are banned, for lists that leave them out."""

_HOLD = select(players.c.id).where(players.c.id.in_(IDS)).order_by(players.c.id).with_for_update()


def load(connection: Connection, ids: Collection[str]) -> dict[str, Account]:
    found = {
        row.id: Account(person=Person(**row._mapping), **row._mapping)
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
        connection.execute(_HOLD, {"ids": list(ids)})


class Newcomer(NamedTuple):
    account: Account
    names: Iterator[str]  # To try in turn.


def add(connection: Connection, account: Account, names: Iterable[str]) -> Account | None:
    return add_all(connection, [Newcomer(account, iter(names))]).get(account.person.id)


def add_all(connection: Connection, newcomers: Iterable[Newcomer]) -> dict[str, Account]:
    """Store each under their first free name. Gives what is stored, less the deleted."""
    waiting = {it.account.person.id: it for it in newcomers}
    settled, stored = deleted_among(connection, waiting), dict[str, Account]()
    while waiting := {player: it for player, it in waiting.items() if player not in settled}:
        tried = {player: _under_next_name(*it) for player, it in waiting.items()}
        new = {
            it: tried[it]
            for it in insert_free(connection, players.c.id, map(row_of, tried.values()))
        }
        if rows := [row for it in new for row in _secret_rows(it, new[it].secrets)]:
            connection.execute(secrets.insert(), rows)
        # Either the name is taken, or the player has been stored before.
        refused = tried.keys() - new.keys()
        stored |= new | (load(connection, refused) if refused else {})
        settled = set(stored)
    return stored


def _under_next_name(account: Account, names: Iterator[str]) -> Account:
    if (name := next(names, None)) is None:
        raise RuntimeError("No free name was found")
    person = account.person.model_copy(update={"name": name})
    return account.model_copy(update={"person": person, "version": 1})


def row_of(account: Account) -> dict[str, Any]:
    fields = account.model_dump(exclude={"person", "secrets", "skills"})
    person = account.person
    return (
        fields
        | {"id": person.id, "bot": person.bot, "face": person.face}
        | name_columns(person.name)
    )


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
    if rows := _secret_rows(player, kinds):
        connection.execute(secrets.insert(), rows)


def _secret_rows(player: str, kinds: dict[str, str]) -> list[dict[str, str]]:
    return [{"digest": it, "player": player, "kind": kind} for it, kind in kinds.items()]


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
