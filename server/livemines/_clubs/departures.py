"""What follows when a member leaves, is banned or is deleted, and what they can take with them."""

from collections.abc import Callable

from _livemines_core.protocol.base import Person
from _livemines_core.protocol.clubs import ClubRecord, ClubResult
from _livemines_core.protocol.players import ExportPage
from _livemines_core.refusal import if_found

from .._games.attempt_table import AttemptTable
from .._jobs.runner import JobRunner
from .._players.account import Account
from .._players.holders import DataHolder
from .._players.store import PlayerStore
from .club import Club, parts_of_board
from .store import ClubStore

_DELETE_RESULTS = "delete_club_results"


class Departures(DataHolder):
    def __init__(
        self, store: ClubStore, attempts: AttemptTable, players: PlayerStore, jobs: JobRunner
    ) -> None:
        self._store = store
        self._attempts = attempts
        self._players = players
        self._queue = jobs.queue
        jobs.register(_DELETE_RESULTS, store.delete_results, at_once=1)

    async def leave(self, identifier: str, player: str) -> None:
        club = await self._store.read(identifier)
        heir = await self._heir(club) if club.owner == player else None
        await self._change(identifier, lambda club: club.leave(player, heir))

    async def delete(self, identifier: str, owner: str) -> None:
        def delete(club: Club) -> None:
            club.check_owner(owner)
            club.members.clear()

        await self._change(identifier, delete)

    async def replace_banned_owner(self, club: Club) -> Club:
        account = await self._players.read(banned := club.owner)
        if not (account and account.banned and (heir := await self._heir(club))):
            return club

        def replace(club: Club) -> None:
            if club.owner == banned and heir in club.members:
                club.owner = heir

        return await self._store.change(club.id, replace)

    async def sync_account(self, account: Account) -> None:
        for identifier in await self._store.ids_of(account.person.id) if account.banned else ():
            if club := await if_found(self._store.read(identifier)):
                await if_found(self.replace_banned_owner(club))

    async def export(self, person: Person, first_page: ExportPage) -> None:
        records: dict[str, ClubRecord] = {}
        for identifier in await self._store.ids_of(person.id):
            if club := await if_found(self._store.read(identifier)):
                records[club.id] = ClubRecord(
                    club=club.id,
                    name=club.name,
                    joined_at=club.members[person.id].joined_at,
                    owner=club.owner == person.id,
                    results=[],
                )
        for attempt in await self._attempts.in_clubs(person.id):
            identifier, week, board = parts_of_board(attempt.board)
            record = records.setdefault(identifier, ClubRecord(club=identifier, results=[]))
            record.results.append(ClubResult(**attempt._asdict() | {"week": week, "board": board}))
        first_page.clubs = list(records.values())

    async def erase(self, person: Person) -> None:
        for identifier in await self._store.ids_of(person.id):
            await if_found(self.leave(identifier, person.id))

    async def _heir(self, club: Club) -> str | None:
        """The longest-standing member, but for the owner and the banned."""
        for member in club.members:
            if member != club.owner and (it := await self._players.read(member)) and not it.banned:
                return member
        return None

    async def _change(self, identifier: str, edit: Callable[[Club], None]) -> None:
        if not (await self._store.change(identifier, edit)).members:
            await self._queue.add(_DELETE_RESULTS, identifier)
