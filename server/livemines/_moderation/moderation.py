"""What the operator and the moderators can do about players and results.

Each action takes who asks for it: a moderator's id, or None for the command line.
"""

from functools import partial

from sqlalchemy import Connection, select, update

from _livemines_core.calendar import HOUR_MS
from _livemines_core.protocol.moderation import AuditEntry
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.schema.clubs import clubs
from .._archive.schema.results import results
from .._games.logs import GameLogs, read_header
from .._players.account import FOR_GOOD, Account
from .._players.account_changes import AccountChanges, take_name
from .._players.addresses import close_address
from .._players.name_rules import edit_blocklist
from .._players.names import clean_name, variants
from .._players.player_table import holders_of_name, set_columns
from .._players.store import PlayerStore
from .._rankings.history import History
from .._rankings.result_rows import REMOVED, details_of
from .._rankings.result_table import remove_result
from .._ratings.store import RatingStore
from .._redis.clock import Clock
from .audit import AuditLog, note
from .reports import Reports, clear_result, close_reports


class Moderation:
    def __init__(
        self,
        players: PlayerStore,
        changes: AccountChanges,
        logs: GameLogs,
        history: History,
        ratings: RatingStore,
        clock: Clock,
    ) -> None:
        self.audit = AuditLog(players.database)
        self.reports = Reports(players.database, clock)
        self._database = players.database
        self._players = players
        self._changes = changes
        self._logs = logs
        self._history = history
        self._ratings = ratings
        self._clock = clock

    async def find(self, who: str) -> Account:
        """A player by id, by name or a look-alike of it, or by the id of one of their games."""
        holders = await self._database.reading(partial(holders_of_name, name=who))
        for player in (who, *holders, await self.owner_of(who)):
            if player and (account := await self._players.read(player)):
                return account
        text = Text("moderation.no_player", "No player has the id, name or game '{who}'.", who=who)
        raise Refusal("not_found", text)

    async def owner_of(self, game: str) -> str | None:
        """A result outlasts its log."""
        if records := await self._logs.read(game, last=0):
            return read_header(game, records).owner
        rows = await self._database.read(select(results.c.player).filter_by(game=game))
        return rows[0].player if rows else None

    async def rename(self, by: str | None, player: str, wished: str | None) -> str:
        """Gives a guest's name if none is wished. The player cannot change it."""
        names = variants(None) if wished is None else [clean_name(wished)]
        former = (await self._players.require(player)).person.name

        def rename(connection: Connection) -> str:
            name = take_name(connection, player, names)
            set_columns(connection, player, name_locked=True)
            close_reports(connection, player=player, kind="name")
            self.note(connection, by, "rename", player, former_name=former, new_name=name)
            return name

        return await self._changes.apply(player, rename)

    async def rename_club(self, by: str | None, owner: str, club: str) -> None:
        def rename(connection: Connection) -> None:
            row = update(clubs).filter_by(id=club)
            connection.execute(row.values(name=f"Club {club[:4].upper()}"))
            close_reports(connection, about=club)
            self.note(connection, by, "rename-club", owner, detail=club)

        await self._database.writing(rename, exclusive=True)

    async def dismiss_club(self, by: str | None, owner: str, club: str) -> None:
        def dismiss(connection: Connection) -> None:
            close_reports(connection, about=club)
            self.note(connection, by, "dismiss-club", owner, detail=club)

        await self._database.writing(dismiss)

    async def unlock(self, player: str) -> None:
        await self._set("unlock", player, name_locked=False)

    async def set_moderator(self, player: str, on: bool) -> None:
        await self._set("promote" if on else "demote", player, moderator=on)

    async def ban(
        self, by: str | None, player: str, hours: float | None, address_hours: float | None
    ) -> None:
        """It replaces an earlier ban. The address is closed for no longer than the ban lasts."""
        closed = address_hours and min(address_hours, hours or address_hours)
        terms = {"--hours": hours, "--address-hours": closed}
        detail = " ".join(f"{flag} {value:g}" for flag, value in terms.items() if value)
        address = await self._players.addresses.last_of(player) if closed else None

        def ban(connection: Connection) -> None:
            set_columns(connection, player, banned_until=self._after(hours) if hours else FOR_GOOD)
            close_address(connection, player, address, self._after(closed or 0))
            if not hours:  # After a timed ban, the name and the results come back.
                for kind in ("name", "result"):  # A club keeps its name under its next owner.
                    close_reports(connection, player=player, kind=kind)
            self.note(connection, by, "ban", player, detail=detail)

        await self._changes.apply(player, ban)

    async def unban(self, by: str | None, player: str) -> None:
        def unban(connection: Connection) -> None:
            set_columns(connection, player, banned_until=None)
            close_address(connection, player, None, 0)
            self.note(connection, by, "unban", player)

        await self._changes.apply(player, unban)

    async def refund(self, by: str | None, player: str) -> dict[str, int]:
        """Gives how much rating went back to each of the player's opponents."""
        await self._database.writing(lambda it: self.note(it, by, "refund", player))
        return await self._ratings.refund_victims(player, self._clock.now())

    async def remove_result(self, by: str | None, game: str) -> None:
        player = await self.owner_of(game) or ""
        query = select(results.c.ranked, results.c.details).filter_by(player=player, game=game)
        found = await self._history.read(player, query)
        # One that is removed already may be asked for again, as after a lost answer.
        if not any(row.ranked or row.details == details_of(REMOVED) for row in found):
            text = Text("moderation.not_ranked", "Game '{game}' is not a ranked win.", game=game)
            raise Refusal("not_found", text)

        def remove(connection: Connection) -> None:
            remove_result(connection, player, game)
            close_reports(connection, about=game)
            self.note(connection, by, "remove", player, detail=game)

        await self._changes.apply(player, remove)

    async def dismiss(self, by: str | None, player: str, game: str | None) -> None:
        """Close the reports of a result, or else of the name. The result is no longer suspected."""

        def dismiss(connection: Connection) -> None:
            if game:
                clear_result(connection, game)
            close_reports(connection, player=player, about=game or "")
            self.note(connection, by, "dismiss", player, detail=game or "")

        await self._database.writing(dismiss)

    async def edit_blocklist(self, word: str, *, blocked: bool) -> None:
        def edit(connection: Connection) -> None:
            edit_blocklist(connection, word, blocked=blocked)
            self.note(connection, None, "block" if blocked else "allow", None, detail=word)

        await self._database.writing(edit)

    def note(
        self, connection: Connection, by: str | None, action: str, player: str | None, **more: str
    ) -> None:
        note(
            connection,
            AuditEntry(at=self._clock.now(), action=action, by=by, player=player, **more),
        )

    async def _set(self, action: str, player: str, **columns: bool) -> None:
        def change(connection: Connection) -> None:
            set_columns(connection, player, **columns)
            self.note(connection, None, action, player)

        await self._players.change([player], change)

    def _after(self, hours: float) -> int:
        return self._clock.now() + round(hours * HOUR_MS)
