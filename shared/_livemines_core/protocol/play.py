"""Starting solo and co-op games, and going back to them."""

from typing import Annotated, Literal

from pydantic import Field

from ..levels import Level
from ..modes import Mode, Rules
from .base import ChoosesSort, Id, OfSort, Reply, Request


class NewGame(ChoosesSort, Request):
    """Answer: `game`, then its updates."""

    type: Literal["new_game"]
    level: Level
    width: int | None = None
    height: int | None = None
    mines: int | None = None
    layout: Annotated[list[str], Field(fail_fast=True)] | None = None
    listed: bool = True
    """False keeps the game out of the lobby and from followers. Its link still works."""
    coop: bool = False

    @property
    def alias(self) -> str:
        """What a move may call the game, so that it need not wait for the answer."""
        return f"ref:{self.ref}"


class ImportBoard(Request):
    """Play a board from a file or typed text. Answer: `game`."""

    type: Literal["import_board"]
    text: str | None = None
    mbf: str | None = None
    """A board file in base64: MBF, or text."""
    listed: bool = True


class Retry(Request):
    """Play an ended game's board again, with its first reveal open. Answer: `game`."""

    type: Literal["retry"]
    game: Id
    listed: bool = True


class JoinGame(Request):
    """Take a seat in a co-op game, or on the board that its team has gone on to. Answer: `game`.

    If the team is between boards, a newcomer begins its next.
    """

    type: Literal["join_game"]
    game: Id
    invite: Id
    listed: bool | None = None
    """False keeps the board out of the lobby, and from this player's followers.

    Left out, it is what the player chose on the board `game`, or else true.
    """


class NextGame(Request):
    """Go on from an ended co-op game to the team's next board. Answer: `game`."""

    type: Literal["next_game"]
    game: Id
    begin: bool = True
    """False only follows a teammate: the answer is `not_found` until one has begun it."""
    listed: bool | None = None
    """False keeps the board out of the lobby, and from this player's followers.

    Left out, it is what the player chose on the board `game`, or else true.
    """


class FollowTeam(Request):
    """From a player of a co-op game. Answer: `next_board`, again whenever a teammate begins one."""

    type: Literal["follow_team"]
    game: Id


class NextBoard(Reply):
    type: Literal["next_board"] = "next_board"
    after: str
    game: str | None = None
    """The later board that the team has going, if any. `next_game` takes a seat at it."""


class GetUnfinished(Request):
    """Answer: `unfinished`."""

    type: Literal["unfinished"]


class UnfinishedGame(OfSort):
    game: str
    level: Level
    mode: Mode
    rules: Rules
    dealt: bool
    """Whether its first reveal deals the mines, as against a board that was known or loaded."""
    progress: float
    played_at: int
    day: str | None = None
    retry_of: str | None = None
    challenge: str | None = None


class Unfinished(Reply):
    type: Literal["unfinished"] = "unfinished"
    games: list[UnfinishedGame]
    """Up to 20 of the player's games, the latest first. Races are left out."""


class DismissGame(Request):
    """Leave a game out of `unfinished` until one's next move in it. Answer: `done`."""

    type: Literal["dismiss_game"]
    game: Id
