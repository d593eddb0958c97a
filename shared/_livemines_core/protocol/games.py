"""Moving in a game, and watching one."""

from typing import Annotated, Literal

from pydantic import Field

from ..events import Action
from ..game import Status
from ..levels import Level
from ..modes import Mode, Rules
from ..text import Phrase, Text
from .base import Cell, Coordinate, Count, Id, OfSort, Part, Person, Point, Reply, Request


class Move(Request):
    """Answer: `update` once the move is stored, or `game` if it already was."""

    type: Literal["move"]
    game: Id
    n: Annotated[int, Field(ge=1, le=2**31)]
    action: Action
    x: Coordinate
    y: Coordinate


class Pause(Request):
    """Answer: `update`. The clock of a race, a daily board or a co-op game runs on."""

    type: Literal["pause"]
    game: Id
    time_ms: Count | None = None
    """Where the client stopped the clock. It goes back to that, but not before the last move."""


class Resume(Request):
    """Answer: `update`. Starts a paused clock again, for one who played on while disconnected."""

    type: Literal["resume"]
    game: Id
    time_ms: Count
    """The personal clock as the client has it. The server adds at most the length of the pause."""


class Watch(Request):
    """Answer: `game`, then its updates."""

    type: Literal["watch"]
    game: Id
    preview: bool = False
    """True for a thumbnail: it is not counted as a spectator, and resumes nothing."""


class Unwatch(Request):
    type: Literal["unwatch"]
    game: Id


class Result(Part):
    """How a game ended. Figures that describe the board wait until its race is over."""

    time_ms: int
    """The personal clock."""
    elapsed_ms: int
    """The ranked time, pauses included."""
    clicks: int
    no_flag: bool
    bbbv: int | None = None
    bbbv_cleared: int | None = None
    bbbv_per_second: float | None = None
    efficiency: float | None = None
    """3BV cleared over clicks: 1 is 100%."""
    unranked: str | None = None
    """Why a win is not ranked."""
    unranked_phrase: Phrase | None = None
    rank: int | None = None
    """The player's place after a ranked win: all-time, or on the daily board."""
    previous_rank: int | None = None
    personal_best: bool = False
    """Whether this game is the one that holds the player's place."""

    def unrank(self, reason: Text | None) -> None:
        if reason:
            self.unranked, self.unranked_phrase = str(reason), reason.phrase()


class GameState(OfSort, Reply):
    """The whole game. It replaces the client's state, even if its version is lower."""

    type: Literal["game"] = "game"
    game: str
    level: Level
    width: int
    height: int
    mines: int
    status: Status
    version: int
    n: int
    """The receiver's own count of moves."""
    mines_left: int
    time_ms: int
    """The personal clock, now."""
    elapsed_ms: int
    """The ranked time, now."""
    rows: list[str]
    mode: Mode
    rules: Rules
    listed: bool
    players: list[Person]
    """By seat. The owner is first."""
    colors: list[int] | None = None
    """In co-op, each seat's colour from 0 to 8. A player keeps theirs from board to board."""
    seat: int | None = None
    """The receiver's seat. A spectator has none."""
    last: Point | None = None
    """Where the last move was made."""
    unranked: str | None = None
    """Why this game cannot be ranked, if that is known already."""
    unranked_phrase: Phrase | None = None
    invite: str | None = None
    """What `join_game` needs. Only the players of a co-op game get it."""
    race: str | None = None
    day: str | None = None
    result: Result | None = None
    ahead: list[Cell] | None = None
    """The covered cells that the open numbers prove safe, each with its digit. See `hello`."""


class Update(Reply):
    """Apply it when `since` ≤ your version < `version`. If `since` is ahead, `watch` again."""

    type: Literal["update"] = "update"
    game: str
    since: int
    version: int
    player: str
    n: int
    """The count of `player`, who moved."""
    status: Status
    cells: list[Cell]
    mines_left: int
    time_ms: int
    last: Point | None = None
    result: Result | None = None
    ahead: list[Cell] | None = None
    """More cells that are proved safe."""


class Watchers(Reply):
    """Sent to a game's players when the number of its spectators changes."""

    type: Literal["watchers"] = "watchers"
    game: str
    count: int
