"""Clubs in the database."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection, delete, func, select, union, update

from _livemines_core.clubs.calendar import Calendar, Plan
from _livemines_core.levels import RankedLevel
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.database import Database
from .._archive.rows import Put, put_rows
from .._archive.schema.attempts import attempts, given_boards
from .._archive.schema.clubs import club_members, clubs
from .._players.player_table import set_columns
from .club import MOST_CLUBS, Club, Member


class ClubStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, identifier: str) -> Club:
        return await self._database.reading(partial(_read, identifier=identifier))

    async def read_as(self, player: str, identifier: str) -> Club:
        club = await self.read(identifier)
        club.check_member(player)
        return club

    async def with_invite(self, invite: str) -> str | None:
        rows = await self._database.read(select(clubs.c.id).filter_by(invite=invite))
        return rows[0].id if rows else None

    async def ids_of(self, player: str) -> list[str]:
        joined = select(club_members.c.club).filter_by(player=player)
        owned = select(clubs.c.id).filter_by(owner=player)
        return [row[0] for row in await self._database.read(union(joined, owned))]

    async def create(self, club: Club) -> Club:
        """Gives the club that has its id already, if there is one."""

        def create(connection: Connection) -> Club:
            if connection.scalar(select(clubs.c.id).filter_by(id=club.id)):
                return _read(connection, club.id)
            _write(connection, club, before=set())
            return club

        return await self._database.writing(create, exclusive=True)

    async def change(self, identifier: str, edit: Callable[[Club], None]) -> Club:
        """One change at a time, on all nodes. A club that is left with no members is deleted."""

        def change(connection: Connection) -> Club:
            club = _read(connection, identifier)
            before = set(club.members)
            edit(club)
            _write(connection, club, before)
            return club

        return await self._database.writing(change, exclusive=True)

    async def mark_seen(self, club: str, player: str, until: int) -> None:
        row = update(club_members).filter_by(club=club, player=player)
        change = row.where(club_members.c.seen_at < until).values(seen_at=until)
        await self._database.writing(lambda connection: connection.execute(change).close())

    async def best_times(self, club: str) -> dict[str, dict[RankedLevel, int]]:
        key = attempts.c.player, given_boards.c.level
        query = (
            select(*key, func.min(attempts.c.time_ms))
            .join_from(given_boards, attempts, attempts.c.board == given_boards.c.id)
            .where(given_boards.c.series == club, attempts.c.status == "won")
            .group_by(*key)
        )
        best: dict[str, dict[RankedLevel, int]] = {}
        for player, level, time_ms in await self._database.read(query):
            best.setdefault(player, {})[level] = time_ms
        return best

    async def delete_results(self, club: str) -> None:
        """Of a club that has been deleted. They may be too many for one transaction."""
        in_club = given_boards.c.series == club
        boards = select(given_boards.c.id).where(in_club)
        await self._database.delete(attempts, attempts.c.board.in_(boards))
        await self._database.delete(given_boards, in_club)


def _read(connection: Connection, identifier: str) -> Club:
    row = connection.execute(select(clubs).filter_by(id=identifier)).first()
    query = select(club_members).filter_by(club=identifier).order_by(club_members.c.joined_at)
    members = {it.player: Member(it.joined_at, it.seen_at) for it in connection.execute(query)}
    if not row:
        text = Text("clubs.missing", "There is no such club. It may have been deleted.")
        raise Refusal("not_found", text)
    calendar = Calendar(row.created_at, [Plan.model_validate(it) for it in row.plans])
    # A restored backup can lack an owner who has been deleted since it was taken.
    owner = row.owner if row.owner in members else next(iter(members), row.owner)
    return Club(row.id, row.name, owner, row.invite, row.removed, calendar, row.begun_week, members)


def _write(connection: Connection, club: Club, before: set[str]) -> None:
    puts = []
    for player in club.members.keys() - before:
        count = select(func.count()).select_from(club_members).filter_by(player=player)
        if (connection.scalar(count) or 0) >= MOST_CLUBS:
            text = Text("clubs.too_many", "A player is in at most {most} clubs.", most=MOST_CLUBS)
            raise Refusal("forbidden", text)
        member = {"club": club.id, "player": player, **club.members[player]._asdict()}
        puts.append(Put(club_members, member))
        set_columns(connection, player, seen_at=None)  # A member is no guest, and never expires.
    if gone := before - club.members.keys():
        rows = delete(club_members).filter_by(club=club.id)
        connection.execute(rows.where(club_members.c.player.in_(gone)))
    if not club.members:
        connection.execute(delete(clubs).filter_by(id=club.id))
        return
    row = {
        "id": club.id,
        "name": club.name,
        "owner": club.owner,
        "invite": club.invite,
        "removed": club.removed,
        "created_at": club.calendar.created_at,
        "plans": [plan.model_dump() for plan in club.calendar.plans],
        "begun_week": club.begun_week,
    }
    put_rows(connection, [Put(clubs, row), *puts])
