"""Making and naming players, for whoever has the right to."""

from _livemines_core.protocol.base import Person
from _livemines_core.refusal import Refusal

from .._redis.ids import derived_id
from .._redis.store import Store
from .names import clean_name, forms_of, variants


async def create_player(store: Store, player: str, wished: str | None, *, bot: bool) -> Person:
    for name in variants(clean_name(wished) if wished else None):
        forms = forms_of(name)
        if await store.players.claim_name(player, forms, guest=True):
            person = Person(id=player, name=name, bot=bot)
            await store.players.create(person, forms, store.clock.now())
            return person
    raise Refusal("unavailable", "No free name was found. Try again.", 0)


async def house_bot(store: Store, name: str) -> Person:
    """One of the server's own bots: the same player on every node, with no token."""
    player = derived_id("house bot", name)
    account = await store.players.read(player)
    return account.person if account else await create_player(store, player, name, bot=True)


async def rename_player(store: Store, player: str, wished: str, *, guest: bool) -> str:
    name = clean_name(wished)
    forms = forms_of(name)
    if not await store.players.claim_name(player, forms, guest=guest):
        raise Refusal("forbidden", f"The name “{name}”, or one that looks like it, is taken.")
    await store.players.set_name(player, name, forms)
    return name
