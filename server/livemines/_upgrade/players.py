"""Players, their names, secrets and ratings."""

import asyncio
import json
from functools import partial

from sqlalchemy import Connection

from _livemines_core.protocol.base import Person
from _livemines_core.rating import Skill

from .._archive.schema.results import rating_changes, ratings
from .._players import player_table
from .._players.account import FOR_GOOD, Account
from .._players.addresses import keyed, last_address_key
from .._players.names import variants
from .._ratings.store import rating_row
from .source import Rows, Source


async def copy_players(source: Source) -> None:
    async for keys in source.keys("deleting"):
        for _, _, player in keys:
            await source.write(partial(player_table.remove, player=player))
    async for keys in source.keys("player"):
        found = await asyncio.gather(*(_account(source, key, player) for key, _, player in keys))
        await source.write(partial(_add, accounts=list(filter(None, found))))
    await source.copy({"ratings": _ratings, "rating-changes": _changes, "last-address": _address})


async def _account(source: Source, key: str, player: str) -> Account | None:
    fields, lifetime = await source.fields(key), await source.get("PTTL", key)
    if "name" not in fields:
        return None
    banned = int(fields.get("banned", 0))
    return Account(
        person=Person(id=player, name=fields["name"], bot=fields["bot"] == "1"),
        created_at=int(fields["created_at"]),
        seen_at=source.now + lifetime - source.redis.retention.guest_ms if lifetime >= 0 else None,
        banned_until=FOR_GOOD if banned == 1 else banned or None,
        name_locked="name_locked" in fields,
        moderator="moderator" in fields,
        secrets={k[7:]: kind for k, kind in fields.items() if k.startswith("secret:")},
    )


def _add(connection: Connection, accounts: list[Account]) -> None:
    for account in accounts:
        if not account.secrets and account.person.bot:  # The server's own bots never expire.
            account.seen_at = None
        if not player_table.add(connection, account, variants(account.person.name)):
            # They were deleted after this backup was made, and their games must go again too.
            player_table.remove(connection, account.person.id)


async def _ratings(source: Source, key: str, player: str) -> Rows:
    stored = json.loads(await source.get("GET", key))
    return [
        (ratings, rating_row(player, level, Skill(**skill), bot=stored["bot"]))
        for level, skill in stored["levels"].items()
    ]


async def _changes(source: Source, key: str, rest: str) -> Rows:
    level, player = rest.split(":")
    stored = map(json.loads, await source.texts("LRANGE", key, 0, -1))
    return [
        (
            rating_changes,
            {"refund": False, **it, "player": player, "level": level, "number": number},
        )
        for number, it in enumerate(stored, 1)
    ]


async def _address(source: Source, key: str, player: str) -> Rows:
    plain, lifetime = await source.redis.caller.run(("GET", key), ("PTTL", key))
    if lifetime > 0:
        hashed = keyed(source.address_key, plain.decode())
        keep = "SET", last_address_key(player), hashed, "PX", lifetime
        await source.redis.caller.run(keep, even_when_full=True)
    return []
