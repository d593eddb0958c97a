"""Opening a club of 200 in its first week, and in its fifty-third."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from _livemines_core.calendar import DAY_MS

from ..figure import Figure, Spoiled, at_most, duration
from ..lab import Lab
from ..wire import Wire, many, timed

_MEMBERS, _BOARDS, _YEAR = 200, 5, 52
_OPENINGS = 30


async def with_a_year_of_weeks(lab: Lab) -> AsyncIterator[Figure]:
    """Everyone has played every board, this week's too, so both clubs show the same table."""
    node = await lab.node(database := await lab.redis())
    members = await many(_MEMBERS, partial(lab.guest, node))
    clubs = {past: await _club(members, past, database.archive.path) for past in (0, _YEAR)}
    times: dict[int, list[float]] = {past: [] for past in clubs}
    for wire in members[:_OPENINGS]:
        for past, club in clubs.items():
            times[past].append(await timed(_open(wire, club, past)))
    new, old = map(median, times.values())
    what = f"Opening a club of {_MEMBERS} with a year of weeks"
    yield at_most(2, what, duration(old), f"a new one {duration(new)}", old / new)


async def _open(wire: Wire, club: str, past: int) -> None:
    """The two requests that the page makes."""
    week = (await wire.ask("club", "club", club=club))["week"]
    await wire.ask("club_news", "club_news", club=club)
    if (week["number"], len(week["standings"])) != (past + 1, _MEMBERS):
        raise Spoiled("The club is not the one that was stored.")


async def _club(members: list[Wire], past: int, path: Path) -> str:
    made = await members[0].ask("new_club", "club", name="Office")
    club, random = str(made["club"]), Random(1)
    for wire in members[1:]:
        await wire.ask("join_club", "club", club=club, invite=made["invite"])
    created_at = made["now"] - past * 7 * DAY_MS
    with closing(sqlite3.connect(path)) as connection, connection:
        older = "UPDATE clubs SET created_at = ?, begun_week = ? WHERE id = ?"
        connection.execute(older, (created_at, past + 1, club))
        for week in range(past + 1):
            at = created_at + week * 7 * DAY_MS
            for board in (f"club:{club}:{week + 1}:{n}" for n in range(_BOARDS)):
                connection.execute(
                    "INSERT INTO given_boards VALUES (?, ?, 'expert', 99, ?, '', '{}', NULL, NULL)",
                    (board, club, at + 7 * DAY_MS),
                )
                connection.executemany(
                    "INSERT INTO attempts VALUES (?, ?, NULL, ?, ?, 'won', ?, 1, 0, NULL)",
                    [(board, it.player, it.player, at, random.randrange(10**5)) for it in members],
                )
    return club
