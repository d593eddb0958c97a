"""Clubs. Only members may ask about one."""

from typing import Annotated, Literal

from pydantic import Field

from ..game import Status
from ..levels import RankedLevel
from .base import (
    Attempt,
    ChoosesSort,
    Count,
    Id,
    Name,
    OfSort,
    Part,
    Person,
    Reply,
    Request,
    WithFace,
)

Levels = Annotated[list[RankedLevel], Field(min_length=1, max_length=7)]
SeasonWeeks = Annotated[int, Field(ge=3, le=13)]
Ordinal = Annotated[int, Field(ge=1, le=2**31)]


class NewClub(ChoosesSort, Request):
    """Its first week begins at once. Answer: `club`."""

    type: Literal["new_club"]
    name: Name
    time_zone: Id = "UTC"
    """An IANA name. Weeks end at midnight there."""
    levels: Levels = ["beginner", "beginner", "intermediate", "intermediate", "expert"]  # noqa: RUF012
    """The level of each board of a week."""
    no_guess: bool = True
    handicap: bool = False
    season_weeks: SeasonWeeks = 6
    attempt: Attempt | None = None
    """A random string. After a lost answer, asking with the same one gives the same club."""


class ChangeClub(Request):
    """For the owner. Answer: `club`.

    All but the name wait for next week if anyone has played in this one.
    """

    type: Literal["change_club"]
    club: Id
    name: Name | None = None
    time_zone: Id | None = None
    levels: Levels | None = None
    no_guess: bool | None = None
    hard: bool | None = None
    handicap: bool | None = None
    season_weeks: SeasonWeeks | None = None
    """A season that has begun keeps its length."""


class FindClub(Request):
    """What an invitation leads to. Answer: `club_invitation`."""

    type: Literal["find_club"]
    invite: Id
    """As it was typed: case, spaces and hyphens do not matter."""


class ClubInvitation(Reply):
    type: Literal["club_invitation"] = "club_invitation"
    club: str
    name: str
    members: int
    joined: bool


class JoinClub(Request):
    """Answer: `club`."""

    type: Literal["join_club"]
    club: Id
    invite: Id


class LeaveClub(Request):
    """One's results stay. The last to leave deletes the club. Answer: `done`."""

    type: Literal["leave_club"]
    club: Id


class RemoveClubMember(Request):
    """For the owner. The present invitation will not admit them again. Answer: `club`."""

    type: Literal["remove_club_member"]
    club: Id
    player: Id


class ReplaceClubInvite(Request):
    """For the owner. Answer: `club`."""

    type: Literal["replace_club_invite"]
    club: Id


class HandOverClub(Request):
    """For the owner. Answer: `club`."""

    type: Literal["hand_over_club"]
    club: Id
    player: Id


class DeleteClub(Request):
    """For the owner. Answer: `done`."""

    type: Literal["delete_club"]
    club: Id


class GetClub(Request):
    """Answer: `club`."""

    type: Literal["club"]
    club: Id
    week: Ordinal | None = None
    """The default is this one."""


class PlayClubBoard(Request):
    """Start or resume one's only attempt at a board of this week. Answer: `game`."""

    type: Literal["play_club_board"]
    club: Id
    board: Count
    """From 0."""
    week: Ordinal | None = None
    """The week that is meant. In any other, its attempt can be resumed but not begun."""
    begin: bool = True
    """False only resumes: the answer is `not_found` until the attempt has been begun."""


class ClubRun(Part):
    board: int
    status: Status
    """An attempt that the week's end cut short is `lost`."""
    time_ms: int
    progress: float
    points: int
    game: str | None = None
    """For its player, those whose own attempt at the board has ended, and all after the week."""


class ClubStanding(WithFace):
    player: str
    name: str
    bot: bool
    member: bool
    """False for one who has left."""
    place: int
    points: int
    plain_place: int
    """Without handicaps."""
    plain_points: int
    handicap: float
    """What their times are multiplied by."""
    runs: list[ClubRun]


class ClubWeek(OfSort):
    number: int
    season: int
    week_of_season: int
    season_weeks: int
    starts_at: int
    ends_at: int
    over: bool
    levels: list[RankedLevel]
    handicap: bool
    standings: list[ClubStanding]
    """Everyone who has played in it, the best first."""


class ClubSettings(OfSort):
    from_week: int
    time_zone: str
    levels: list[RankedLevel]
    handicap: bool
    season_weeks: int


class ClubMember(WithFace):
    player: str
    name: str
    bot: bool
    playing: bool


class ClubCall(Reply):
    """It also goes, unasked, to every other member who is connected."""

    type: Literal["club_call"] = "club_call"
    club: str
    name: str
    by: Person
    race: str


class ClubState(Reply):
    type: Literal["club"] = "club"
    club: str
    name: str
    invite: str
    owner: str
    now: int
    this_week: int
    settings: ClubSettings
    """The owner's latest choices."""
    members: list[ClubMember]
    """The longest-standing first."""
    week: ClubWeek
    race: str | None = None
    """A race to which the members were called in the last three minutes."""


class CallClub(Request):
    """Call the members to a race. Answer: `club_call`, with another race if one was just called."""

    type: Literal["call_club"]
    club: Id
    race: Id


class GetClubs(Request):
    """Answer: `clubs`."""

    type: Literal["clubs"]


class ClubSummary(Part):
    club: str
    name: str
    members: int
    to_play: int
    """This week's boards that the player has not begun."""


class Clubs(Reply):
    type: Literal["clubs"] = "clubs"
    clubs: list[ClubSummary]


class GetClubSeason(Request):
    """Answer: `club_season`."""

    type: Literal["club_season"]
    club: Id
    season: Ordinal | None = None
    """The default is this one."""


class SeasonStanding(WithFace):
    player: str
    name: str
    bot: bool
    place: int
    points: int
    weeks: list[int | None]
    """The points of each week so far, or null for one that was missed."""


class ClubSeason(Reply):
    type: Literal["club_season"] = "club_season"
    club: str
    season: int
    this_season: int
    first_week: int
    weeks: int
    counted_weeks: int
    """How many of a player's weeks count, the best first."""
    champions: list[Person]
    """Empty until it is over."""
    standings: list[SeasonStanding]


class GetClubNews(Request):
    """What has happened since one's `club_seen`, in four weeks at most. Answer: `club_news`."""

    type: Literal["club_news"]
    club: Id


class Beaten(Part):
    by: Person
    week: int
    board: int
    time_ms: int
    own_time_ms: int


class Won(Part):
    season: int
    week_of_season: int | None = None
    """Left out for the season itself."""
    by: list[Person]


class ClubNews(Reply):
    type: Literal["club_news"] = "club_news"
    until: int
    seasons: list[Won]
    weeks: list[Won]
    beaten: list[Beaten]
    """The latest ten times that another's time beat the player's."""


class ClubSeen(Request):
    """Answer: `done`."""

    type: Literal["club_seen"]
    club: Id
    until: Annotated[int, Field(ge=0, le=2**53)]
    """The `until` of the news that was shown."""


class GetClubBests(Request):
    """Answer: `club_bests`."""

    type: Literal["club_bests"]
    club: Id


class MemberBests(Part):
    player: Person
    times_ms: dict[RankedLevel, int]


class ClubBests(Reply):
    type: Literal["club_bests"] = "club_bests"
    members: list[MemberBests]
    """Their best times on the club's boards."""


class GetClubRivalry(Request):
    """Two players' record on the boards that both have played. Answer: `club_rivalry`."""

    type: Literal["club_rivalry"]
    club: Id
    player: Id
    rival: Id


class ClubRivalry(Reply):
    type: Literal["club_rivalry"] = "club_rivalry"
    won: int
    lost: int
    tied: int


class ClubResult(Part):
    week: int
    board: int
    game: str | None
    status: Status | None
    time_ms: int
    progress: float


class ClubRecord(Part):
    """What a club holds about a player."""

    club: str
    name: str | None = None
    """Left out, like `joined_at`, of a club that they have left."""
    joined_at: int | None = None
    owner: bool = False
    results: list[ClubResult]
