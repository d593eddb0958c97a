"""What a club has behind it: its seasons, its best times, rivalries, and a member's news."""

from _livemines_core.clubs.tables import counted_weeks, leaders, season_points
from _livemines_core.protocol.base import Done
from _livemines_core.protocol.clubs import (
    Beaten,
    ClubBests,
    ClubNews,
    ClubRivalry,
    ClubSeason,
    ClubSeen,
    GetClubBests,
    GetClubNews,
    GetClubRivalry,
    GetClubSeason,
    MemberBests,
    SeasonStanding,
    Won,
)
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._games.attempt_table import Attempt, AttemptTable
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .club import parts_of_board
from .pages import places_by
from .store import ClubStore
from .weeks import Week, Weeks, run_of

_NEWS_WEEKS = 4
_MOST_BEATEN = 10


class ClubHistory:
    def __init__(
        self,
        store: ClubStore,
        weeks: Weeks,
        attempts: AttemptTable,
        players: PlayerStore,
        clock: Clock,
    ) -> None:
        self._store = store
        self._weeks = weeks
        self._attempts = attempts
        self._players = players
        self._clock = clock

    @handles(GetClubSeason, slow=True)
    async def club_season(self, visitor: Visitor, request: GetClubSeason) -> ClubSeason:
        club = await self._store.read_as(visitor.player.id, request.club)
        this_week = club.calendar.week_at(self._clock.now())
        seasons = club.calendar.seasons_to(this_week)
        if (number := request.season or len(seasons)) > len(seasons):
            text = Text("clubs.no_season", "Season {season} has not begun.", season=number)
            raise Refusal("not_found", text)
        season = seasons[number - 1]
        weeks = await self._weeks.points_in(club, season, this_week)
        points = season_points(weeks, len(season.weeks))
        people = {it.id: it for it in await self._players.people(points)}
        return ClubSeason(
            club=club.id,
            season=number,
            this_season=len(seasons),
            first_week=season.weeks[0],
            weeks=len(season.weeks),
            counted_weeks=counted_weeks(len(season.weeks)),
            champions=[people[it] for it in leaders(points) if number < len(seasons)],
            standings=[
                SeasonStanding(
                    player=player,
                    name=people[player].name,
                    face=people[player].face,
                    bot=people[player].bot,
                    place=place,
                    points=points[player],
                    weeks=[week.get(player) for week in weeks],
                )
                for player, place in places_by(points).items()
            ],
        )

    @handles(GetClubNews, slow=True)
    async def club_news(self, visitor: Visitor, request: GetClubNews) -> ClubNews:
        player, now = visitor.player.id, self._clock.now()
        club = await self._store.read_as(player, request.club)
        calendar, since = club.calendar, club.members[player].seen_at
        this_week = calendar.week_at(now)
        unseen = range(calendar.week_at(since), min(this_week, club.begun_week) + 1)[-_NEWS_WEEKS:]
        news, beaten = ClubNews(until=now, seasons=[], weeks=[], beaten=[]), []
        for number in reversed(unseen):
            week = await self._weeks.read(club, number)
            beaten += _beaten(week, player, since)
            if number < this_week and (winners := leaders(week.points)):
                season, by = calendar.seasons_to(number)[-1], await self._players.people(winners)
                nth = season.weeks.index(number) + 1
                news.weeks.append(Won(season=season.number, week_of_season=nth, by=by))

        ended = [it for it in calendar.seasons_to(this_week)[:-1] if it.weeks[0] <= club.begun_week]
        if ended and calendar.end_of(ended[-1].weeks[-1]) > since:
            weeks = await self._weeks.points_in(club, ended[-1], this_week)
            if champions := await self._players.people(leaders(season_points(weeks, len(weeks)))):
                news.seasons.append(Won(season=ended[-1].number, by=champions))

        beaten = sorted(beaten, key=lambda pair: -_ended_at(pair[0]))[:_MOST_BEATEN]
        rivals = await self._players.people(theirs.player for theirs, _ in beaten)
        for (theirs, own), rival in zip(beaten, rivals, strict=True):
            _, number, board = parts_of_board(own.board)
            times = {"time_ms": theirs.time_ms, "own_time_ms": own.time_ms}
            news.beaten.append(Beaten(by=rival, week=number, board=board, **times))
        return news

    @handles(ClubSeen, slow=True)
    async def club_seen(self, visitor: Visitor, request: ClubSeen) -> Done:
        until = min(request.until, self._clock.now())
        await self._store.mark_seen(request.club, visitor.player.id, until)
        return Done()

    @handles(GetClubBests, slow=True)
    async def club_bests(self, visitor: Visitor, request: GetClubBests) -> ClubBests:
        club = await self._store.read_as(visitor.player.id, request.club)
        best = await self._store.best_times(club.id)
        people = await self._players.people(club.members)
        return ClubBests(
            members=[MemberBests(player=it, times_ms=best.get(it.id, {})) for it in people]
        )

    @handles(GetClubRivalry, slow=True)
    async def club_rivalry(self, visitor: Visitor, request: GetClubRivalry) -> ClubRivalry:
        club = await self._store.read_as(visitor.player.id, request.club)
        own, theirs = [
            {
                it.board: run_of(it).mark
                for it in await self._attempts.latest_of(player, club.id)
                if it.ended
            }
            for player in (request.player, request.rival)
        ]
        both = own.keys() & theirs.keys()
        won, tied = (
            sum(own[it] < theirs[it] for it in both),
            sum(own[it] == theirs[it] for it in both),
        )
        return ClubRivalry(won=won, lost=len(both) - won - tied, tied=tied)


def _ended_at(attempt: Attempt) -> int:
    return attempt.begun_at + attempt.time_ms


def _beaten(week: Week, player: str, since: int) -> list[tuple[Attempt, Attempt]]:
    """Each faster time that came after the player's own, with their own."""
    return [
        (theirs, own)
        for board in week.boards
        if (own := board.get(player)) and own.status == "won"
        for theirs in board.values()
        if run_of(theirs).mark < run_of(own).mark and _ended_at(theirs) > max(since, _ended_at(own))
    ]
