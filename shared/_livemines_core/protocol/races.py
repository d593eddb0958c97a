"""Races."""

from typing import Annotated, Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from ..game import Status
from ..levels import RankedLevel
from .base import (
    Id,
    Part,
    Reply,
    Request,
)

RaceStatus = Literal["lobby", "countdown", "running", "finished"]


class NewRace(Request):
    """Answer: `race`, again on every change."""

    type: Literal["new_race"]
    level: RankedLevel
    no_guess: bool = False
    listed: bool = True
    open_boards: bool = False
    """Let anyone watch the racers' boards while they race."""


class JoinRace(Request):
    """Take a seat, or return to one. Answer: `race`, again on every change."""

    type: Literal["join_race"]
    race: Id


class WatchRace(Request):
    """Follow a race without taking a seat. Answer: `race`, again on every change."""

    type: Literal["watch_race"]
    race: Id


class StartRace(Request):
    """From the host: start the countdown, or the rematch of a finished race."""

    type: Literal["start_race"]
    race: Id


class LeaveRace(Request):
    """Give up one's seat, and any game in progress."""

    type: Literal["leave_race"]
    race: Id


class RemoveSeat(Request):
    """From the host: put a player out of the race for good."""

    type: Literal["remove_seat"]
    race: Id
    player: Id


class OpenBoards(Request):
    """From the host, between rounds: let anyone watch the racers' boards, or stop that."""

    type: Literal["open_boards"]
    race: Id
    open: bool


class AddBot(Request):
    """From the host, between rounds: seat a bot."""

    type: Literal["add_bot"]
    race: Id
    pace: Annotated[float, Field(ge=0.5, le=10)] = 2
    """Moves a second."""


class Racer(Part):
    player: str
    name: str
    bot: bool
    game: str | None
    """Null until their round starts."""
    status: Status
    progress: float
    time_ms: int | None = None
    """Once their game has ended."""
    place: int | None = None
    """Once the round has finished."""
    score: int
    """Rounds won."""
    away: bool

    @model_serializer(mode="wrap")
    def _keep_null_game(self, serialize: SerializerFunctionWrapHandler) -> Any:
        return {"game": None, **serialize(self)}


class RaceState(Reply):
    type: Literal["race"] = "race"
    race: str
    status: RaceStatus
    players: list[Racer]
    level: RankedLevel
    no_guess: bool
    open_boards: bool
    host: str
    round: int
    starts_in_ms: int | None = None
    ends_in_ms: int | None = None


class OpenRace(Part):
    race: str
    level: RankedLevel
    no_guess: bool
    host: str
    """The host's name."""
    seats: int
