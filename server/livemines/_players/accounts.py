"""Making players."""

from _livemines_core.protocol.base import Person
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._redis.ids import derived_id
from .name_claims import claim_name
from .names import clean_name, variants
from .store import PlayerStore


async def create_player(
    players: PlayerStore, player: str, wished: str | None, now: int, *, bot: bool
) -> Person:
    for name in variants(clean_name(wished) if wished else None):
        if forms := await claim_name(players, player, name):
            person = Person(id=player, name=name, bot=bot)
            await players.renew(await players.create(person, forms, now))
            return person
    raise Refusal("unavailable", Text("names.none_free", "No free name was found. Try again."), 0)


async def house_bot(players: PlayerStore, name: str, now: int) -> Person:
    """One of the server's own bots: the same player on every node, with no token."""
    player = derived_id("house bot", name)
    account = await players.read(player)
    return account.person if account else await create_player(players, player, name, now, bot=True)
