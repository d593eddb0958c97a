"""Reports, and what moderators do about them."""

from typing import Annotated, Literal

from pydantic import Field

from ..levels import Level
from ..text import Phrase
from .base import Id, Part, Person, Reply, Request


class Report(Request):
    """Ask the moderators to look at a player's or a club's name, or at a win. Answer: `done`."""

    type: Literal["report"]
    about: Literal["name", "result", "club"]
    id: Id
    """The player, the game or the club."""
    ended_at: Annotated[int, Field(ge=0, le=2**53)] | None = None
    """For a ranked row that shows no game: its `ended_at`, with its player as `id`."""


class GetCases(Request):
    """For moderators. Answer: `cases`."""

    type: Literal["cases"]
    source: Literal["reports", "suspicious"]


class Sign(Part):
    text: str
    text_phrase: Phrase


class Win(Part):
    game: str
    level: Level
    time_ms: int
    ranked: bool
    signs: list[Sign]


class Case(Part):
    player: Person
    reports: int = 0
    reported_name: str | None = None
    """The name at the time of the first report."""
    win: Win | None = None
    club: str | None = None
    """The case is about this club's name, and `player` owned it. With neither, it is theirs."""
    banned: bool = False
    """Reports stay open during a timed ban."""


class Cases(Reply):
    type: Literal["cases"] = "cases"
    cases: list[Case]


class Moderate(Request):
    """For moderators. Answer: `done`."""

    type: Literal["moderate"]
    action: Literal["rename", "ban", "unban", "refund", "remove", "dismiss"]
    """`rename` gives a guest's name, and locks it. `remove` needs `game`."""
    player: Id
    game: Id | None = None
    """The result that this is about. Without it, `dismiss` is about the name."""
    club: Id | None = None
    """Makes `rename` and `dismiss` about this club's name."""
    hours: Annotated[float, Field(gt=0, le=1e5)] | None = None
    """How long a ban lasts. Without it, for good."""
    address_hours: Annotated[float, Field(gt=0, le=168)] | None = None
    """How long a ban stops new guests from the player's last address."""


class GetAudit(Request):
    """For moderators. Answer: `audit`."""

    type: Literal["audit"]


class AuditEntry(Part):
    at: int
    action: str
    """As in `livemines admin`."""
    by: str | None = None
    """The moderator. Without it, the command line."""
    player: str | None = None
    detail: str = ""
    former_name: str | None = None
    new_name: str | None = None
    """Both are there for a rename, until its player is deleted."""


class Audit(Reply):
    type: Literal["audit"] = "audit"
    entries: list[AuditEntry]
    """The latest first."""
    people: list[Person]
    banned: list[str]
    """Those of `people` who are banned now."""


class FiledReport(Part):
    at: int
    player: str
    game: str | None = None


class ModerationRecord(Part):
    reports: list[FiledReport]
    """The player's own that are still open."""
    actions: list[AuditEntry]
    """What was done about the player, without by whom."""
    address_hash: str | None = None
