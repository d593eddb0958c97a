"""Reports from players, the moderation page's requests, and their part in export and deletion."""

import asyncio

from _livemines_core.protocol.base import Done, Person
from _livemines_core.protocol.moderation import (
    Audit,
    Cases,
    FiledReport,
    GetAudit,
    GetCases,
    Moderate,
    ModerationRecord,
    Report,
)
from _livemines_core.protocol.players import ExportPage
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._games.secrecy import Secrecy
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.personal_data import DataHolder
from .._players.store import PlayerStore
from .cases import CaseFinder
from .moderation import Moderation
from .reports import OpenReport

_AUDIT_SHOWN = 100


class ModerationRequests(DataHolder):
    def __init__(
        self, moderation: Moderation, finder: CaseFinder, players: PlayerStore, secrecy: Secrecy
    ) -> None:
        self._moderation = moderation
        self._reports = moderation.reports
        self._finder = finder
        self._players = players
        self._secrecy = secrecy

    @handles(Report, limit="games")
    async def report(self, visitor: Visitor, request: Report) -> Done:
        player, game = request.id, ""
        if request.about == "result":
            won = (await self._secrecy.revealed_log(request.id, visitor.player.id)).game
            header = won.facts.header
            if won.status != "won" or header.rules.imported or header.rules.shared:
                text = Text("reports.not_a_win", "Only one player’s win here can be reported.")
                raise Refusal("forbidden", text)
            player, game = header.owner, header.id
        await self._players.require(player)
        await self._reports.add(OpenReport(visitor.player.id, player, game))
        return Done()

    @handles(GetCases, slow=True)
    async def cases(self, visitor: Visitor, request: GetCases) -> Cases:
        await self._require_moderator(visitor)
        if request.source == "reports":
            return Cases(cases=await self._finder.reported())
        return Cases(cases=[suspect.case for suspect in await self._finder.suspects()])

    @handles(GetAudit, slow=True)
    async def audit(self, visitor: Visitor, request: GetAudit) -> Audit:
        await self._require_moderator(visitor)
        entries = await self._moderation.audit.latest(_AUDIT_SHOWN)
        named = {player for entry in entries for player in (entry.by, entry.player) if player}
        accounts = await asyncio.gather(*map(self._players.read, named))
        banned = [account.person.id for account in accounts if account and account.banned]
        return Audit(entries=entries, people=await self._players.people(named), banned=banned)

    @handles(Moderate)
    async def moderate(self, visitor: Visitor, request: Moderate) -> Done:
        by, moderation = await self._require_moderator(visitor), self._moderation
        player = await moderation.owner_of(request.game) if request.game else request.player
        if (account := await self._players.require(player)).moderator:
            text = Text("moderation.peer", "Only the operator can act on a moderator.")
            raise Refusal("forbidden", text)
        match request.action:
            case "rename":
                await moderation.rename(by, player, None)
            case "ban" if request.hours and account.banned and not account.banned_until:
                # From a list that was drawn before that ban, which this one would cut short.
                text = Text("moderation.banned_already", "This player is already banned for good.")
                raise Refusal("forbidden", text)
            case "ban":
                await moderation.ban(by, player, request.hours, request.address_hours)
            case "unban":
                await moderation.unban(by, player)
            case "refund":
                await moderation.refund(by, player)
            case "dismiss":
                await moderation.dismiss(by, player, request.game)
            case "remove" if request.game:
                await moderation.remove_result(by, request.game)
            case "remove":
                raise Refusal("bad_message", Text("moderation.no_game", "`remove` needs `game`."))
        return Done()

    async def export(self, person: Person, first_page: ExportPage) -> None:
        actions = await self._moderation.audit.about(person.id)
        first_page.moderation = ModerationRecord(
            reports=[
                FiledReport(at=at, player=report.player, game=report.game or None)
                for report, at in (await self._reports.all()).items()
                if report.reporter == person.id
            ],
            actions=[entry.model_copy(update={"by": None}) for entry in actions],
            address_hash=await self._moderation.addresses.last_of(person.id),
        )

    async def erase(self, person: Person) -> None:
        await self._reports.close(lambda report: person.id in (report.reporter, report.player))
        await self._moderation.addresses.forget(person.id)

    async def _require_moderator(self, visitor: Visitor) -> str:
        """Read for each request, so that a demotion holds at once."""
        account = await self._players.require(visitor.player.id)
        if account.banned or not account.moderator:
            raise Refusal("forbidden", Text("moderation.forbidden", "This is for moderators."))
        return account.person.id
