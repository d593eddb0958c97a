"""Ratings from quick matches."""

from typing import Annotated, Literal

from pydantic import Field

from ..levels import RankedLevel
from .base import Count, Id, Part, Reply, Request, WithFace


class Rating(Part):
    level: RankedLevel
    rating: int
    games: int
    provisional: bool
    """With fewer than ten games. Such a rating is not ranked."""


class RatingChange(Part):
    at: int
    """Milliseconds since 1970."""
    rating: int
    """After the change."""
    change: int
    refund: Literal[True] | None = None
    """What a cheat had taken, given back."""


class RatingRecord(Rating):
    rank: int | None = None
    changes: list[RatingChange]
    """The latest, oldest first."""


class GetRatings(Request):
    """Answer: `ratings`."""

    type: Literal["ratings"]
    player: Id


class PlayerRatings(Reply):
    type: Literal["ratings"] = "ratings"
    ratings: list[RatingRecord]
    """For each level at which the player has had a rated match."""


class GetRatingRanking(Request):
    """Answer: `rating_ranking`."""

    type: Literal["rating_ranking"]
    level: RankedLevel
    bots: bool = False
    offset: Count = 0
    limit: Annotated[int, Field(ge=1, le=100)] = 50


class RatingRow(Rating, WithFace):
    rank: int | None = None
    player: str
    name: str


class RatingRanking(Reply):
    type: Literal["rating_ranking"] = "rating_ranking"
    total: int
    offset: int
    rows: list[RatingRow]
    you: RatingRow | None = None
    """With no `rank` while it is provisional."""
