"""Making a club, joining and leaving it, and what its owner can do."""

import re
import secrets
import unicodedata
from collections.abc import Callable
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from _livemines_core.clubs.calendar import Calendar, Plan
from _livemines_core.protocol import clubs as requests
from _livemines_core.protocol.base import Done
from _livemines_core.protocol.clubs import ClubInvitation, ClubState
from _livemines_core.refusal import Refusal
from _livemines_core.sorts import flags_of, sort_of
from _livemines_core.text import Text

from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.name_rules import NameRules
from .._players.names import clean_name
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .._redis.ids import derived_id, new_id
from .club import Club, wrong_invite
from .departures import Departures
from .pages import ClubPages
from .store import ClubStore

# No vowels and no look-alikes, as in a race's code. It lasts for years, so it is longer: 27^10.
_ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
_INVITE_LENGTH = 10
_WRONG_INVITES = 60  # For one address, which may be a whole classroom's.
_WINDOW_MS = 60_000
_CHOICES = {"time_zone", "levels", "handicap", "season_weeks"}


def _new_invite() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_INVITE_LENGTH))


def _as_invite(typed: str) -> str:
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKC", typed).upper())


def _check_zone(name: str) -> None:
    try:
        ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        text = Text(
            "clubs.no_zone",
            "There is no time zone “{name}”. Write one as Europe/Berlin.",
            name=name,
        )
        raise Refusal("bad_message", text) from None


class Membership:
    def __init__(
        self,
        store: ClubStore,
        pages: ClubPages,
        departures: Departures,
        players: PlayerStore,
        rules: NameRules,
        clock: Clock,
    ) -> None:
        self._store = store
        self._pages = pages
        self._departures = departures
        self._players = players
        self._rules = rules
        self._clock = clock

    @handles(requests.NewClub, limit="games")
    async def new_club(self, visitor: Visitor, request: requests.NewClub) -> ClubState:
        player, now = visitor.player.id, self._clock.now()
        name = await self._allowed(request.name)
        _check_zone(request.time_zone)
        plan = Plan(week=1, sort=request.sort, **request.model_dump(include=_CHOICES))
        identifier = derived_id("club", player, request.attempt) if request.attempt else new_id()
        club = Club(identifier, name, player, _new_invite(), [], Calendar(now, [plan]), 0, {})
        club.join(player, club.invite, now)
        await self._players.save_newcomer(player)
        club = await self._store.create(club)
        club.check_member(player)  # They may have left the one that was made before.
        return await self._pages.state(club, player)

    @handles(requests.FindClub, slow=True)
    async def find_club(self, visitor: Visitor, request: requests.FindClub) -> ClubInvitation:
        found = await self._store.with_invite(_as_invite(request.invite))
        await self._count_guess(visitor, wrong=not found)
        if not found:
            raise wrong_invite()
        club = await self._store.read(found)
        joined = visitor.player.id in club.members
        return ClubInvitation(
            club=club.id, name=club.name, members=len(club.members), joined=joined
        )

    @handles(requests.JoinClub)
    async def join_club(self, visitor: Visitor, request: requests.JoinClub) -> ClubState:
        player, invite = visitor.player.id, _as_invite(request.invite)
        club = await self._store.read(request.club)
        if player not in club.members:
            await self._count_guess(visitor, wrong=invite != club.invite)
            await self._players.save_newcomer(player)
            now = self._clock.now()
            club = await self._store.change(club.id, lambda club: club.join(player, invite, now))
        return await self._pages.state(await self._departures.replace_banned_owner(club), player)

    @handles(requests.LeaveClub)
    async def leave_club(self, visitor: Visitor, request: requests.LeaveClub) -> Done:
        await self._departures.leave(request.club, visitor.player.id)
        return Done()

    @handles(requests.ChangeClub, limit="games")
    async def change_club(self, visitor: Visitor, request: requests.ChangeClub) -> ClubState:
        name = None if request.name is None else await self._allowed(request.name)
        if request.time_zone:
            _check_zone(request.time_zone)

        def change(club: Club) -> None:
            club.name, latest = name or club.name, club.calendar.plans[-1]
            choices = request.model_dump(include=_CHOICES, exclude_none=True)
            was = flags_of(latest.sort)
            no_guess = was["no_guess"] if request.no_guess is None else request.no_guess
            hard = was["hard"] and no_guess if request.hard is None else request.hard
            plan = latest.model_copy(
                update=choices | {"sort": sort_of(no_guess=no_guess, hard=hard)}
            )
            if plan != latest:
                club.calendar = club.calendar.with_plan(plan, self._clock.now(), club.begun_week)

        return await self._as_owner(visitor, request.club, change)

    @handles(requests.RemoveClubMember)
    async def remove_member(
        self, visitor: Visitor, request: requests.RemoveClubMember
    ) -> ClubState:
        return await self._as_owner(visitor, request.club, lambda club: club.remove(request.player))

    @handles(requests.ReplaceClubInvite, limit="games")
    async def replace_invite(
        self, visitor: Visitor, request: requests.ReplaceClubInvite
    ) -> ClubState:
        def replace(club: Club) -> None:
            club.invite, club.removed = _new_invite(), []

        return await self._as_owner(visitor, request.club, replace)

    @handles(requests.HandOverClub)
    async def hand_over(self, visitor: Visitor, request: requests.HandOverClub) -> ClubState:
        if (await self._players.require(request.player)).banned:
            text = Text("clubs.heir_banned", "A banned player cannot own a club.")
            raise Refusal("forbidden", text)
        return await self._as_owner(
            visitor, request.club, lambda club: club.hand_over(request.player)
        )

    @handles(requests.DeleteClub)
    async def delete_club(self, visitor: Visitor, request: requests.DeleteClub) -> Done:
        await self._departures.delete(request.club, visitor.player.id)
        return Done()

    async def _as_owner(
        self, visitor: Visitor, identifier: str, edit: Callable[[Club], None]
    ) -> ClubState:
        def if_owner(club: Club) -> None:
            club.check_owner(visitor.player.id)
            edit(club)

        club = await self._store.change(identifier, if_owner)
        return await self._pages.state(club, visitor.player.id)

    async def _allowed(self, wished: str) -> str:
        await self._rules.check(name := clean_name(wished))
        return name

    async def _count_guess(self, visitor: Visitor, *, wrong: bool) -> None:
        who = f"club-invite:{visitor.address}"
        earlier, left_ms = await self._players.addresses.wrong_attempts(who, _WINDOW_MS, add=wrong)
        if earlier >= _WRONG_INVITES:
            text = Text("clubs.too_many_codes", "Too many wrong codes. Try again in a minute.")
            raise Refusal("rate_limited", text, left_ms)
