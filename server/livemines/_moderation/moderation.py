"""What the operator and the moderators can do about players and results.

Each action takes who asks for it: a moderator's id, or None for the command line.
"""

from _livemines_core.calendar import HOUR_MS
from _livemines_core.refusal import Refusal
from _livemines_core.result import result_of
from _livemines_core.text import Text

from .._games.logs import GameLogs, read_header
from .._games.reader import read_log
from .._players.account_changes import AccountChanges
from .._players.addresses import Addresses
from .._players.name_claims import find_by_name
from .._players.name_rules import Blocklist
from .._players.store import Account, PlayerStore
from .._rankings.periods import rankings_of_win
from .._rankings.results import Results, entry_of
from .._rankings.store import RankingStore
from .._ratings.store import RatingStore
from .._redis.client import Redis
from .audit import AuditLog
from .reports import Reports


class Moderation:
    def __init__(
        self,
        redis: Redis,
        players: PlayerStore,
        changes: AccountChanges,
        logs: GameLogs,
        rankings: RankingStore,
        results: Results,
        ratings: RatingStore,
    ) -> None:
        self.audit = AuditLog(redis.caller, redis.clock)
        self.reports = Reports(redis.caller, redis.clock)
        self.addresses = Addresses(redis)
        self.blocklist = Blocklist(redis.caller)
        self._players = players
        self._changes = changes
        self._logs = logs
        self._rankings = rankings
        self._results = results
        self._ratings = ratings
        self._clock = redis.clock

    async def find(self, who: str) -> Account:
        """A player by id, by name or a look-alike of it, or by the id of one of their games."""
        players = self._players
        player = who if await players.read(who) else await find_by_name(players, who)
        if player is None and await self._logs.read(who, last=0):
            player = await self.owner_of(who)
        if player is None or (account := await players.read(player)) is None:
            raise Refusal(
                "not_found",
                Text(
                    "moderation.no_player", "No player has the id, name or game '{who}'.", who=who
                ),
            )
        return account

    async def owner_of(self, game: str) -> str:
        return read_header(game, await self._logs.read(game, last=0)).owner

    async def rename(self, by: str | None, player: str, wished: str | None) -> str:
        """Gives a guest's name if none is wished. The player cannot change it."""
        async with self.audit.recording(by, "rename", player):
            name = await self._changes.impose_name(player, wished)
        await self.reports.close(lambda it: it.player == player and not it.game)
        return name

    async def unlock(self, player: str) -> None:
        async with self.audit.recording(None, "unlock", player):
            await self._players.set_mark(player, "name_locked", on=False)

    async def set_moderator(self, player: str, on: bool) -> None:
        async with self.audit.recording(None, "promote" if on else "demote", player):
            await self._players.set_mark(player, "moderator", on=on)

    async def ban(
        self, by: str | None, player: str, hours: float | None, address_hours: float | None
    ) -> None:
        """It replaces an earlier ban. The address is closed for no longer than the ban lasts."""
        closed = address_hours and min(address_hours, hours or address_hours)
        terms = {"--hours": hours, "--address-hours": closed}
        detail = " ".join(f"{flag} {value:g}" for flag, value in terms.items() if value)
        async with self.audit.recording(by, "ban", player, detail):
            if closed:  # First, or the player could be back as a guest in between.
                await self.addresses.close(player, max(1, round(closed * HOUR_MS)))
            else:
                await self.addresses.reopen(player)
            until = self._clock.now() + round(hours * HOUR_MS) if hours else None
            await self._changes.ban(player, until)
        if not hours:  # After a timed ban, the name and the results come back.
            await self.reports.close(lambda it: it.player == player)

    async def unban(self, by: str | None, player: str) -> None:
        async with self.audit.recording(by, "unban", player):
            await self._changes.unban(player)
            await self.addresses.reopen(player)

    async def refund(self, by: str | None, player: str) -> dict[str, int]:
        """Gives how much rating went back to each of the player's opponents."""
        async with self.audit.recording(by, "refund", player):
            return await self._ratings.refund_victims(player, self._clock.now())

    async def remove_result(self, by: str | None, identifier: str) -> None:
        game = (await read_log(self._logs, identifier)).game
        if game.status != "won" or (result := result_of(game)).unranked:
            raise Refusal(
                "not_found",
                Text(
                    "moderation.not_ranked", "Game '{game}' is not a ranked win.", game=identifier
                ),
            )
        header, rankings = game.facts.header, rankings_of_win(game, self._clock.now())
        async with self.audit.recording(by, "remove", header.owner, identifier):
            await self._rankings.remove(rankings, header.level, entry_of(game, result))
            await self._logs.let_expire(identifier)
            await self._results.note_removal(game, result)
        await self.reports.close(lambda it: it.game == identifier)

    async def dismiss(self, by: str | None, player: str, game: str | None) -> None:
        """Close the reports of a result, or else of the name. The result is no longer suspected."""
        async with self.audit.recording(by, "dismiss", player, game or ""):
            if game:
                await self.reports.clear(game)
            await self.reports.close(lambda it: (it.player, it.game) == (player, game or ""))

    async def edit_blocklist(self, word: str, *, blocked: bool) -> None:
        async with self.audit.recording(None, "block" if blocked else "allow", detail=word):
            await self.blocklist.edit(word, blocked=blocked)
