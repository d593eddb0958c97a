"""Starting solo and co-op games."""

from typing import Annotated, Literal

from pydantic import Field

from ..levels import Level
from .base import Id, Request


class NewGame(Request):
    """Answer: `game`, then its updates."""

    type: Literal["new_game"]
    level: Level
    no_guess: bool = False
    width: int | None = None
    height: int | None = None
    mines: int | None = None
    layout: Annotated[list[str], Field(fail_fast=True)] | None = None
    listed: bool = True
    """False keeps the game out of the lobby and from followers. Its link still works."""
    coop: bool = False


class ImportBoard(Request):
    """Play a board from a file or typed text. Answer: `game`."""

    type: Literal["import_board"]
    text: str | None = None
    mbf: str | None = None
    """An MBF file in base64."""
    listed: bool = True


class Retry(Request):
    """Play an ended game's board again, with its first reveal open. Answer: `game`."""

    type: Literal["retry"]
    game: Id
    listed: bool = True


class JoinGame(Request):
    """Take a seat in a co-op game, or on the board that its team has gone on to. Answer: `game`."""

    type: Literal["join_game"]
    game: Id
    invite: Id


class NextGame(Request):
    """Go on from an ended co-op game to the team's next board. Answer: `game`."""

    type: Literal["next_game"]
    game: Id
    begin: bool = True
    """False only follows a teammate: the answer is `not_found` until one has begun it."""
