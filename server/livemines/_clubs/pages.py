"""What a member sees on opening a club. It reads one week, however many the club has had."""

import asyncio

from _livemines_core.protocol.base import Person
from _livemines_core.protocol.clubs import (
    ClubMember,
    ClubRun,
    Clubs,
    ClubSettings,
    ClubStanding,
    ClubState,
    ClubSummary,
    ClubWeek,
    GetClub,
    GetClubs,
)
from _livemines_core.race_scoring import places
from _livemines_core.refusal import Refusal, if_found
from _livemines_core.sorts import flags_of
from _livemines_core.text import Text

from .._games.attempt_table import AttemptTable
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.activity import Activity
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .calls import Calls
from .club import Club
from .store import ClubStore
from .weeks import Week, Weeks

_PLAYING_MS = 60_000


def places_by(points: dict[str, int]) -> dict[str, int]:
    """In order, the best first."""
    found = places({player: -score for player, score in points.items()})
    return {player: found[player] for player in sorted(found, key=lambda it: (found[it], it))}


class ClubPages:
    def __init__(
        self,
        store: ClubStore,
        weeks: Weeks,
        attempts: AttemptTable,
        calls: Calls,
        players: PlayerStore,
        activity: Activity,
        clock: Clock,
    ) -> None:
        self._store = store
        self._weeks = weeks
        self._attempts = attempts
        self._calls = calls
        self._players = players
        self._activity = activity
        self._clock = clock

    @handles(GetClub, slow=True)
    async def club(self, visitor: Visitor, request: GetClub) -> ClubState:
        club = await self._store.read_as(visitor.player.id, request.club)
        return await self.state(club, visitor.player.id, request.week)

    @handles(GetClubs, slow=True)
    async def clubs(self, visitor: Visitor, request: GetClubs) -> Clubs:
        player, summaries = visitor.player.id, []
        for identifier in await self._store.ids_of(player):
            if club := await if_found(self._store.read(identifier)):
                boards = club.board_ids(club.calendar.week_at(self._clock.now()))
                left = len(boards) - len(await self._attempts.at(boards, player))
                summaries.append(
                    ClubSummary(
                        club=club.id, name=club.name, members=len(club.members), to_play=left
                    )
                )
        return Clubs(clubs=sorted(summaries, key=lambda it: it.name.casefold()))

    async def state(self, club: Club, viewer: str, number: int | None = None) -> ClubState:
        calendar, now = club.calendar, self._clock.now()
        this_week = calendar.week_at(now)
        if (number := number or this_week) > this_week:
            text = Text("clubs.no_week", "Week {week} has not begun.", week=number)
            raise Refusal("not_found", text)
        week, race, whereabouts = await asyncio.gather(
            self._weeks.read(club, number),
            self._calls.race_of(club.id),
            asyncio.gather(*map(self._activity.whereabouts, club.members)),
        )
        people = {it.id: it for it in await self._players.people({*club.members, *week.points})}
        playing = {
            player
            for player, where in zip(club.members, whereabouts, strict=True)
            if now - where.at < _PLAYING_MS
        }
        plan, latest, season = (
            calendar.plan_of(number),
            calendar.plans[-1],
            calendar.seasons_to(number)[-1],
        )
        return ClubState(
            club=club.id,
            name=club.name,
            invite=club.invite,
            owner=club.owner,
            now=now,
            this_week=this_week,
            race=race,
            settings=ClubSettings(
                from_week=latest.week, **flags_of(latest.sort), **latest.model_dump()
            ),
            members=[
                ClubMember(
                    player=it,
                    name=people[it].name,
                    face=people[it].face,
                    bot=people[it].bot,
                    playing=it in playing,
                )
                for it in club.members
            ],
            week=ClubWeek(
                number=number,
                season=season.number,
                week_of_season=season.weeks.index(number) + 1,
                season_weeks=len(season.weeks),
                starts_at=calendar.start_of(number),
                ends_at=calendar.end_of(number),
                over=number < this_week,
                levels=plan.levels,
                handicap=plan.handicap,
                standings=_standings(club, week, people, viewer, over=number < this_week),
                **flags_of(plan.sort),
            ),
        )


def _standings(
    club: Club, week: Week, people: dict[str, Person], viewer: str, *, over: bool
) -> list[ClubStanding]:
    shown = [over or (viewer in board and board[viewer].ended) for board in week.boards]
    plain_places = places_by(week.plain_points)
    return [
        ClubStanding(
            player=player,
            name=people[player].name,
            face=people[player].face,
            bot=people[player].bot,
            member=player in club.members,
            place=place,
            points=week.points[player],
            plain_place=plain_places[player],
            plain_points=week.plain_points[player],
            handicap=round(week.factors[player], 4),
            runs=[
                ClubRun(
                    board=n,
                    status=attempt.status,
                    time_ms=attempt.time_ms,
                    progress=round(attempt.progress, 4),
                    points=week.board_points[n][player],
                    game=attempt.game if shown[n] or player == viewer else None,
                )
                for n, board in enumerate(week.boards)
                if (attempt := board.get(player))
            ],
        )
        for player, place in places_by(week.points).items()
    ]
