"""Totals, counted afresh from the results. What a release counted beyond those is carried over."""

import asyncio
from collections import Counter
from functools import partial

from sqlalchemy import Connection, select

from _livemines_core.levels import LEVELS
from _livemines_core.totals import Counts, Totals

from .._archive.schema.players import players
from .._archive.schema.results import results
from .._rankings.result_table import COUNTED, Kind, recount
from .._redis.keys import spread
from .source import Source

_AT_ONCE = 200


async def count_totals(source: Source) -> None:
    some, last = select(players.c.id).order_by(players.c.id).limit(_AT_ONCE), ""
    while ids := [it.id for it in await source.database.read(some.where(players.c.id > last))]:
        released = await asyncio.gather(*(source.fields(spread("totals", it)) for it in ids))
        await source.write(partial(_count, released=dict(zip(ids, released, strict=True))))
        last = ids[-1]
        source.note_progress(len(ids))


def _count(connection: Connection, released: dict[str, dict[str, str]]) -> None:
    kept = select(*results.c[Kind._fields]).distinct().where(results.c.player.in_(released))
    kinds = set(
        map(Kind._make, connection.execute(kept.where(COUNTED, results.c.level.in_(LEVELS))))
    )
    for player, fields in released.items():
        kinds |= {Kind._make((player, *name.split(":")[:2])) for name in fields if ":" in name}
    for kind in kinds:
        prefix, stored = f"{kind.level}:{kind.sort}:", released[kind.player].items()
        figures = Counter(
            {k.removeprefix(prefix): int(v) for k, v in stored if k.startswith(prefix)}
        )
        found = recount(connection, kind)
        missing = Counts(
            *(max(0, figures[name] - count) for name, count in vars(found.all).items())
        )
        if missing != Counts():
            recount(connection, kind, _earlier(missing, figures, found))


def _earlier(missing: Counts, figures: Counter[str], found: Totals) -> Totals:
    earlier = Totals(all=missing, listed=Counts(**vars(missing)))
    if missing.played:
        streak = figures.get("win_streak", figures["streak"])
        earlier.streak = max(0, streak - found.streak)
        best = figures.get("best_win_streak", figures["best_streak"])
        if best > found.best_streak:  # The game that set it is gone, so another stands for it.
            earlier.best_streak, earlier.best_streak_in = best, found.best_streak_in or found.latest
    return earlier
