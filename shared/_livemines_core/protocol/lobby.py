"""Finding games to watch."""

from typing import Literal

from ..levels import Level
from ..modes import Mode
from .base import Id, OfSort, Person, Reply, Request, WithFace
from .races import OpenRace, RunningRace

Elsewhere = Literal["race", "daily", "challenge", "club"]


class Live(Request):
    """Answer: `live`."""

    type: Literal["live"]


class LiveGame(OfSort, WithFace):
    game: str
    level: Level
    name: str
    progress: float
    player: str
    bot: bool
    mode: Mode
    time_ms: int


class LiveList(Reply):
    type: Literal["live"] = "live"
    games: list[LiveGame]
    """The most interesting first."""
    races: list[OpenRace]
    """Those that can be joined."""
    running: list[RunningRace]


class Follow(Request):
    """Answer: `playing`, again whenever the player starts or moves in another listed game."""

    type: Literal["follow"]
    player: Id


class Playing(Reply):
    type: Literal["playing"] = "playing"
    player: Person
    game: str | None = None
    elsewhere: Elsewhere | None = None
    """Where the player has gone since `game`, to a board that followers may not see."""
