"""The finished rounds of races."""

from typing import Annotated, Literal

from pydantic import Field

from ..game import Status
from ..levels import RankedLevel
from .base import Count, Id, Part, Person, Reply, Request, WithFace
from .races import Out


class GetRaceRound(Request):
    """Answer: `race_round`."""

    type: Literal["race_round"]
    race: Id
    round: Count


class RoundRow(WithFace):
    player: str
    name: str
    bot: bool
    game: str
    place: int
    points: int
    status: Status
    progress: float
    time_ms: int
    out: Out | None = None
    removed: Literal[True] | None = None
    """The host has removed them since, so these points no longer count."""
    standing: int | None = None
    """Their place in the whole race as it stands now, if they still have a seat."""


class RaceRound(Reply):
    type: Literal["race_round"] = "race_round"
    race: str
    round: int
    level: RankedLevel
    scored: bool
    ended_at: int
    ended_by_host: Literal[True] | None = None
    rows: list[RoundRow]
    """The best first."""


class GetRacePlaces(Request):
    """How race games went, as for a page of a history. Answer: `race_places`."""

    type: Literal["race_places"]
    games: Annotated[list[Id], Field(max_length=50)]


class RacePlace(Part):
    game: str
    race: str
    place: int
    racers: int
    opponents: list[Person]
    """The best three."""
    scored: bool
    """False if the round had one racer, or was void. The place then means nothing."""


class RacePlaces(Reply):
    type: Literal["race_places"] = "race_places"
    places: list[RacePlace]
    """Left out are games of unfinished rounds, and other players' games in unlisted races."""
