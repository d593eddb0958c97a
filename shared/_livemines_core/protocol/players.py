"""A player's name, secrets and data."""

from typing import Annotated, Literal

from pydantic import Field

from .base import Attempt, Face, Id, Name, Reply, Request
from .board_challenges import ChallengeSummary
from .clubs import ClubRecord
from .games import GameState
from .insights import InsightsRecord
from .ladder import LadderWin
from .moderation import ModerationRecord
from .pointers import PointerPath
from .puzzles import PuzzleData
from .rankings import PastGame, Profile
from .ratings import RatingRecord
from .replays import Replay


class Rename(Request):
    """Answer: `welcome`."""

    type: Literal["rename"]
    name: Name


class SetFace(Request):
    """Answer: `welcome`."""

    type: Literal["set_face"]
    face: Face
    """Four digits: the colour, the shape, the hat and the feature."""


class NewSecret(Request):
    """Answer: `secret`. A device code works once; a recovery key until the next is made."""

    type: Literal["new_secret"]
    kind: Literal["device_code", "recovery_key"]
    keep_former: bool = False
    """Earlier recovery keys work until `confirm_key`, so that a lost answer costs nothing."""


class Secret(Reply):
    type: Literal["secret"] = "secret"
    kind: Literal["device_code", "recovery_key"]
    secret: str
    expires_in_ms: int | None = None


class ConfirmKey(Request):
    """Void every recovery key but this one, which has to be valid. Answer: `done`."""

    type: Literal["confirm_key"]
    secret: Annotated[str, Field(max_length=200)]


class GetAccount(Request):
    """Answer: `account`."""

    type: Literal["account"]


class AccountState(Reply):
    """What only the player may know of themselves."""

    type: Literal["account"] = "account"
    has_recovery_key: bool
    moderator: bool | None = None


class SignIn(Request):
    """Become the player of a device code or recovery key. Answer: `welcome`, with a new token.

    It may also be a connection's first message, in place of `hello`.
    """

    type: Literal["sign_in"]
    secret: Annotated[str, Field(max_length=200)]
    attempt: Attempt | None = None
    """A random string. If the answer is lost, a device code works again with the same one."""


class SignOutOthers(Request):
    """Void every token but this connection's, and any unused device code. Answer: `done`."""

    type: Literal["sign_out_others"]


class Export(Request):
    """Answer: `export`, a page at a time."""

    type: Literal["export"]
    after: Id | None = None
    """The `next` of the page before."""


class ExportPage(Reply):
    type: Literal["export"] = "export"
    first_visit: int | None = None
    """On the first page. Milliseconds since 1970."""
    profile: Profile | None = None
    """On the first page, with the latest 200 entries of the history."""
    history: list[PastGame] = Field(default_factory=list)
    """This page's part of the whole history."""
    ratings: list[RatingRecord] | None = None
    """On the first page."""
    ladder: list[LadderWin] | None = None
    """On the first page."""
    challenges: list[ChallengeSummary] | None = None
    """On the first page."""
    insights: InsightsRecord | None = None
    """On the first page."""
    clubs: list[ClubRecord] | None = None
    """On the first page."""
    moderation: ModerationRecord | None = None
    """On the first page."""
    puzzles: PuzzleData | None = None
    """On the first page."""
    games: list[Replay | GameState]
    """A replay for each game that has one, and the visible board of each other game."""
    pointers: list[PointerPath] = Field(default_factory=list)
    """The player's own paths in those games."""
    next: str | None = None


class DeletePlayer(Request):
    """Delete the player and their data for good. Answer: `done`; then the connection closes."""

    type: Literal["delete_player"]
