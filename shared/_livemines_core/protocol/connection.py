"""Opening a connection, and keeping it."""

from typing import Annotated, Literal

from pydantic import Field

from .base import Name, Person, Reply, Request


class Hello(Request):
    """The first message. Answer: `welcome`."""

    type: Literal["hello"]
    protocol: Literal[1]
    token: Annotated[str, Field(max_length=200)] | None = None
    name: Name | None = None
    bot: bool = False
    look_ahead: bool = False
    """Asks for `ahead` in one's own games, on this connection."""
    own_data: bool = False
    """Admits even a banned player, to a connection for `export` and `delete_player` alone."""


class Welcome(Reply):
    """Also sent unasked when the player is renamed, or changes their face, elsewhere."""

    type: Literal["welcome"] = "welcome"
    player: Person
    token: str
    name_locked: bool | None = None
    """True if a moderator chose the name."""


class Ping(Request):
    """Answer: `pong`."""

    type: Literal["ping"]


class Pong(Reply):
    type: Literal["pong"] = "pong"


class Unfollow(Request):
    """Stop the repeats of an answer. `player` is for `playing`, and `team` for `next_board`."""

    type: Literal["unfollow"]
    topic: Literal[
        "player", "leaderboard", "race", "team", "seekers", "challenge", "challenges", "reactions"
    ]
