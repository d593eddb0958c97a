"""A player's row in the database, with what a connection needs of their other rows."""

from pydantic import BaseModel

from _livemines_core.protocol.base import Person
from _livemines_core.rating import Skill

FOR_GOOD = 2**53


class Account(BaseModel):
    person: Person
    version: int = 0  # 0 is a newcomer who has yet to reach the database.
    created_at: int
    seen_at: int | None  # None for a player who never expires.
    banned_until: int | None = None
    name_locked: bool = False
    moderator: bool = False
    secrets: dict[str, str] = {}  # Each secret's digest, with its kind.
    skills: dict[str, Skill] = {}  # By level.

    @property
    def banned(self) -> bool:
        return self.banned_until is not None

    @property
    def ban_ends(self) -> int | None:
        return None if self.banned_until == FOR_GOOD else self.banned_until
