"""Taking and finding names in a store that the first release may also have written."""

import asyncio

from .names import first_release_forms, forms_of
from .store import PlayerStore


async def claim_name(players: PlayerStore, player: str, name: str) -> list[str] | None:
    """The forms that the player now holds, or None if the name clashes with another player's."""
    holders = await _first_release_holders(players, name)
    if await _clashing(players, name, set(holders.values()) - {player}):
        return None
    # Also taking the old forms keeps a node of the first release from giving the name out again.
    forms = forms_of(name) + [form for form, holder in holders.items() if holder in (None, player)]
    return forms if await players.claim_name(player, forms) else None


async def find_by_name(players: PlayerStore, name: str) -> str | None:
    """The player who has this name, in any case, or one that looks like it."""
    holders = await _first_release_holders(players, name)
    return await players.holder_of(forms_of(name)) or await _clashing(
        players, name, set(holders.values())
    )


async def _first_release_holders(players: PlayerStore, name: str) -> dict[str, str | None]:
    forms = first_release_forms(name)
    holders = await asyncio.gather(*(players.holder_of([form]) for form in forms))
    return dict(zip(forms, holders, strict=True))


async def _clashing(players: PlayerStore, name: str, holders: set[str | None]) -> str | None:
    """Sharing an old form is not enough to clash, so the holders' names are compared."""
    forms = set(forms_of(name))
    people = await players.people(filter(None, holders))
    return next((person.id for person in people if forms & set(forms_of(person.name))), None)
