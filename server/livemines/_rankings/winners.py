"""Past winners. They are read from the results, so after a ban or a removal the next moves up."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from sqlalchemy import Connection, Select, func, select

from _livemines_core.calendar import day_of
from _livemines_core.protocol.careers import GetWinners, Podium, Winners
from _livemines_core.protocol.rankings import Row

from .._archive.schema.results import results
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.player_table import BANNED
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .ranking import Entry, term_of
from .rows import best_time

_PAGE, _PODIUM = 12, 3
_ENDED, _FASTEST = results.c.ended_at, (results.c.time_ms, results.c.ended_at)

_Podiums = Iterator[tuple[int, list[Entry]]]


def _wins(request: GetWinners) -> Select[Any]:
    mode, sort = ("daily", "no-guess") if request.span == "daily" else ("solo", request.sort)
    wins = select(*results.c[Entry._fields]).where(results.c.player.not_in(BANNED))
    return wins.filter_by(bot=False, ranked=True, mode=mode, level=request.level, sort=sort)


def _records(connection: Connection, request: GetWinners, before: int) -> _Podiums:
    """The record that stood at any time is the fastest win before it."""
    fastest = _wins(request).order_by(*_FASTEST).limit(1)
    while record := connection.execute(fastest.where(before > _ENDED)).first():
        yield (before := record.ended_at), [Entry.of(record)]


def _periods(connection: Connection, request: GetWinners, before: int) -> _Podiums:
    wins = _wins(request)
    latest = wins.with_only_columns(_ENDED).order_by(_ENDED.desc()).limit(1)
    place = func.row_number().over(partition_by=results.c.player, order_by=_FASTEST).label("place")
    while (at := connection.scalar(latest.where(before > _ENDED))) is not None:
        term = term_of("week" if request.span == "week" else "today", at)
        placed = wins.add_columns(place).where(_ENDED.between(term.start, term.end - 1)).subquery()
        best = select(placed).filter_by(place=1).order_by(placed.c.time_ms, placed.c.ended_at)
        yield (before := term.start), list(map(Entry.of, connection.execute(best.limit(_PODIUM))))


class PastWinners:
    def __init__(self, players: PlayerStore, clock: Clock) -> None:
        self._players = players
        self._clock = clock

    @handles(GetWinners, slow=True)
    async def winners(self, visitor: Visitor, request: GetWinners) -> Winners:
        before, read = request.before or 2**53, _records
        if request.span != "all":
            running = term_of("week" if request.span == "week" else "today", self._clock.now())
            before, read = min(before, running.start), _periods
        podiums = partial(read, request=request, before=before)
        found = await self._players.database.reading(
            lambda it: list(islice(podiums(it), _PAGE + 1))
        )
        viewer, page = await self._players.require(visitor.player.id), found[:_PAGE]
        named = await self._players.people({it.player for _, entries in page for it in entries})
        people = {person.id: person for person in named}

        def row(rank: int, entry: Entry) -> Row:
            time = best_time(entry, insider=viewer.moderator or entry.player == viewer.person.id)
            who = people[entry.player]
            return Row(
                rank=rank,
                player=entry.player,
                name=who.name,
                face=who.face,
                value=entry.time_ms,
                **dict(time),
            )

        return Winners(
            podiums=[
                Podium(day=day_of(at), rows=[row(*placed) for placed in enumerate(entries, 1)])
                for at, entries in page
            ],
            next=page[-1][0] if len(found) > _PAGE else None,
        )
