"""Which names nobody may choose: the reserved ones, and those with a blocked word."""

import fnmatch
import json
from contextlib import suppress
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from sqlalchemy import Connection, select

from _livemines_core.ladder import LADDER
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.database import Database
from .._archive.rows import Put, put_rows
from .._archive.schema.moderation import blocklist
from .word_matching import key_of, whole_of, words_in

_RESERVED_WORDS = {"admin", "administrator", "moderator", "staff", "deletedplayer"}
_RESERVED_NAMES = {"mod", "official", "operator", "support", "system"}
_HOUSE_BOTS = {"demobot", "pacebot", "racebot", *(f"{bot}bot" for bot in LADDER)}
_OF_THE_SITE = ("", "team", "bot", *_RESERVED_NAMES)

# The library's list is for chat. In a name these are people, places or harmless.
_INNOCENT = (
    "bigblack butt coon cumming dick domination escort guro hardcore hoe hooker jellydonut lolita "
    "negro poon quim santorum scat semen shota skeet snatch spunk suck sucks tiedup tit wtf xxx"
)
_ALSO_BLOCKED = "*faggot* *fuck* fag hitler nazi nigger* whore"


@cache
def _default_words() -> frozenset[str]:
    # Only its list is used: importing the package would load a dozen scanners.
    package = distribution("glin-profanity").locate_file("glin_profanity")
    english = json.loads(Path(f"{package}/data/dictionaries/english.json").read_bytes())
    listed = (word for word in english["words"] if word.isascii())
    keys = {key_of(word) for word in listed if not set(word) & set("*&2")}
    long_enough = {key for key in keys if len(key) > 2}  # Two letters are somebody's initials.
    return frozenset(long_enough - set(_INNOCENT.split()) | set(_ALSO_BLOCKED.split()))


def _entry_of(word: str) -> str:
    if not (key := key_of(word)):
        raise Refusal("bad_message", f"'{word}' has no letters.")
    return "*" * word.startswith("*") + key + "*" * word.endswith("*")


def edit_blocklist(connection: Connection, word: str, *, blocked: bool) -> None:
    put_rows(connection, [Put(blocklist, {"word": _entry_of(word), "blocked": blocked})])


class Blocklist:
    """A default list, and the operator's changes to it. A `*` at a word's end lets it run on."""

    def __init__(self, database: Database) -> None:
        self.database = database

    async def edits(self) -> dict[str, bool]:
        return {row.word: row.blocked for row in await self.database.read(select(blocklist))}

    async def check(self, name: str) -> None:
        edits = await self.edits()
        allowed = {word for word, blocked in edits.items() if not blocked}
        blocked = (_default_words() | edits.keys()) - allowed
        words = words_in(name) - allowed
        patterns = (entry for entry in blocked if "*" in entry)
        if words & blocked or any(fnmatch.filter(words, pattern) for pattern in patterns):
            raise Refusal(
                "forbidden", Text("names.blocked", "That name has a word that is not allowed here.")
            )


class NameRules:
    def __init__(self, blocklist: Blocklist, site_name: str) -> None:
        self._blocklist = blocklist
        sites = {"livemines", key_of(site_name)} - {""}
        official = {site + suffix for site in sites for suffix in _OF_THE_SITE}
        self._reserved = _RESERVED_NAMES | _HOUSE_BOTS | official

    async def check(self, name: str) -> None:
        if words_in(name) & _RESERVED_WORDS or whole_of(name) & self._reserved:
            text = Text("names.reserved", "The name “{name}” is reserved for this site.", name=name)
            raise Refusal("forbidden", text)
        await self._blocklist.check(name)

    async def if_allowed(self, name: str) -> str | None:
        """None also if the database is down, since the operator's blocked words are in it."""
        with suppress(Refusal):
            if not self._blocklist.database.refuses_writes():
                await self.check(name)
                return name
        return None
