"""Reports from players, the moderation page's requests, and their part in an export."""

import asyncio

from sqlalchemy import select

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

from .._archive.schema.clubs import clubs
from .._archive.schema.results import results
from .._games.secrecy import Secrecy
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.holders import DataHolder
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .cases import CaseFinder
from .moderation import Moderation
from .reports import OpenReport

_AUDIT_SHOWN = 100


class ModerationRequests(DataHolder):
    def __init__(
        self,
        moderation: Moderation,
        finder: CaseFinder,
        players: PlayerStore,
        secrecy: Secrecy,
        clock: Clock,
    ) -> None:
        self._clock = clock
        self._moderation = moderation
        self._reports = moderation.reports
        self._finder = finder
        self._players = players
        self._secrecy = secrecy

    @handles(Report, limit="games")
    async def report(self, visitor: Visitor, request: Report) -> Done:
        player, game = request.id, ""
        if request.about == "club":
            return await self._report_club(visitor.player.id, request.id)
        if request.about == "result" and request.ended_at is not None:
            game = await self._ranked_win(player, request.ended_at)
        elif request.about == "result":
            won = (await self._secrecy.revealed_log(request.id, visitor.player.id)).game
            header = won.facts.header
            if won.status != "won" or header.rules.imported or header.rules.shared:
                text = Text("reports.not_a_win", "Only one player’s win here can be reported.")
                raise Refusal("forbidden", text)
            player, game = header.owner, header.id
        name, now = (await self._players.require(player)).person.name, self._clock.now()
        await self._reports.add(
            OpenReport(visitor.player.id, player, game, request.about, name, now)
        )
        return Done()

    async def _report_club(self, reporter: str, club: str) -> Done:
        query = select(clubs.c.owner, clubs.c.name).filter_by(id=club)
        if not (rows := await self._players.database.read(query)):
            raise Refusal("not_found", Text("reports.no_club", "There is no such club."))
        owner, name = rows[0]
        await self._reports.add(OpenReport(reporter, owner, club, "club", name, self._clock.now()))
        return Done()

    async def _ranked_win(self, player: str, ended_at: int) -> str:
        query = select(results.c.game).filter_by(player=player, ended_at=ended_at, ranked=True)
        if not (rows := await self._players.database.read(query)):
            raise Refusal("not_found", Text("reports.no_win", "There is no such ranked win."))
        return str(rows[0].game)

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
        player = (request.game and await moderation.owner_of(request.game)) or request.player
        if (account := await self._players.require(player)).moderator:
            text = Text("moderation.peer", "Only the operator can act on a moderator.")
            raise Refusal("forbidden", text)
        match request.action:
            case "rename" if request.club:
                await moderation.rename_club(by, player, request.club)
            case "dismiss" if request.club:
                await moderation.dismiss_club(by, player, request.club)
            case "rename":
                await moderation.rename(by, player, None)
            case "ban" if request.hours and account.banned and not account.ban_ends:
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
                FiledReport(
                    at=report.at, player=report.player, game=await self._game_to_show(report)
                )
                for report in await self._reports.all()
                if report.reporter == person.id
            ],
            actions=[entry.model_copy(update={"by": None}) for entry in actions],
            address_hash=await self._players.addresses.last_of(person.id),
        )

    async def _game_to_show(self, report: OpenReport) -> str | None:
        """Reporting a row must not be a way to learn the id of its unlisted game."""
        query = select(results.c.game).filter_by(
            player=report.player, game=report.about, listed=True
        )
        return report.about if await self._players.database.read(query) else None

    async def _require_moderator(self, visitor: Visitor) -> str:
        """Read for each request, so that a demotion holds at once."""
        account = await self._players.require(visitor.player.id)
        if account.banned or not account.moderator:
            raise Refusal("forbidden", Text("moderation.forbidden", "This is for moderators."))
        return account.person.id
