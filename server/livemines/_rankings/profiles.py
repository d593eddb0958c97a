"""A player's page."""

import asyncio
from itertools import product

from _livemines_core.levels import LEVELS
from _livemines_core.protocol.rankings import LevelRecord, Profile
from _livemines_core.refusal import Refusal

from .._players.store import Account
from .._redis.store import Store
from .history import totals_name
from .leaderboards import best_time
from .periods import ranking_key


async def read_account(store: Store, player: str) -> Account:
    account = await store.players.read(player)
    if account is None:
        raise Refusal("not_found", f"There is no player {player!r}. They may have been deleted.")
    return account


async def read_profile(store: Store, player: str, offset: int, limit: int) -> Profile:
    person = (await read_account(store, player)).person
    kinds = list(product((False, True), LEVELS))
    pages = await asyncio.gather(
        *(
            store.rankings.page(
                ranking_key("all", 0, bots=person.bot, no_guess=no_guess),
                level,
                player,
                0,
                1,
                False,
            )
            for no_guess, level in kinds
        )
    )
    totals = await store.history.totals(player)
    total, history = await store.history.page(player, offset, limit)
    levels = [
        LevelRecord(
            level=level,
            no_guess=no_guess,
            rank=page.own.rank if page.own else None,
            best=[best_time(entry) for entry in page.own_best],
            **{
                figure: totals[f"{totals_name(level, no_guess)}:{figure}"]
                for figure in ("played", "won", "streak", "best_streak")
            },
        )
        for (no_guess, level), page in zip(kinds, pages, strict=True)
    ]
    return Profile(player=person, levels=levels, total=total, history=history)
