"""Making players."""

from contextlib import suppress
from itertools import islice

from _livemines_core.protocol.base import Person

from .._archive.errors import ArchiveUnavailable
from .._redis.ids import derived_id
from .account import Account
from .names import variants
from .store import PlayerStore

_WITH_FOUR_DIGITS = 5


async def create_guest(
    players: PlayerStore, player: str, wished: str | None, token: str, now: int, *, bot: bool
) -> Account:
    """`token` is a digest."""
    # Without the database nobody can say that a name is free, and a numbered one poses as nobody.
    numbered = next(islice(variants(wished), _WITH_FOUR_DIGITS, None))
    person = Person(id=player, name=numbered, bot=bot)
    account = Account(person=person, created_at=now, seen_at=now, secrets={token: "token"})
    return await players.create(account, variants(wished))


async def house_bot(players: PlayerStore, name: str, now: int) -> Person:
    """One of the server's own bots: the same player on every node, with no token."""
    person = Person(id=derived_id("house bot", name), name=name, bot=True)
    new = Account(person=person, created_at=now, seen_at=None)
    known = None
    with suppress(ArchiveUnavailable):  # It is made anew, and matched with its row later.
        known = await players.read(person.id)
    account = known or await players.create(new, variants(name))
    await players.note_visit(person.id)
    return account.person
