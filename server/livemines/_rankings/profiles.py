"""A player's page, and their part of the rankings when they export or delete their data."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from itertools import product

from sqlalchemy import Connection, func, select

from _livemines_core.levels import LEVELS
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.players import ExportPage
from _livemines_core.protocol.rankings import Feats, GetFeats, GetProfile, LevelRecord, Profile
from _livemines_core.protocol.ratings import Rating
from _livemines_core.sorts import SORTS, flags_of
from _livemines_core.totals import Totals

from .._archive.schema.results import results
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.account import Account
from .._players.holders import DataHolder
from .._players.store import PlayerStore
from .history import History
from .measures import MEASURES
from .outbox import Outbox
from .ranking import Entry, Ranking
from .result_rows import is_counted
from .result_table import COUNTED, Kind, totals_of
from .rows import OWN_BEST, best_time
from .store import RankingStore

_EXPORTED = 200


def best_times(connection: Connection, player: str) -> defaultdict[Kind, list[Entry]]:
    kind = results.c.level, results.c.sort
    place = (
        func.row_number()
        .over(partition_by=kind, order_by=(results.c.time_ms, results.c.ended_at))
        .label("place")
    )
    wins = select(*kind, *results.c[Entry._fields], place)
    placed = wins.filter_by(player=player, ranked=True, mode="solo").subquery()
    best = select(placed).where(placed.c.place <= OWN_BEST).order_by(placed.c.place)
    found: defaultdict[Kind, list[Entry]] = defaultdict(list)
    for row in connection.execute(best):
        found[Kind(player, row.level, row.sort)].append(Entry.of(row))
    return found


class Profiles(DataHolder):
    def __init__(
        self,
        players: PlayerStore,
        rankings: RankingStore,
        history: History,
        outbox: Outbox,
        ratings_of: Callable[[Account], list[Rating]],
    ) -> None:
        self._players = players
        self._rankings = rankings
        self._history = history
        self._outbox = outbox
        self._ratings_of = ratings_of

    @handles(GetProfile, slow=True)
    async def profile(self, visitor: Visitor, request: GetProfile) -> Profile:
        own = request.player == visitor.player.id
        return await self.read(request.player, request.offset, request.limit, own=own)

    async def read(self, player: str, offset: int, limit: int, *, own: bool = False) -> Profile:
        account = await self._players.require(player)
        page = partial(self._history.page_in, player=player, offset=offset, limit=limit, own=own)
        totals, best, (total, history) = await self._history.reading(
            player, lambda it: (totals_of(it, [player]), best_times(it, player), page(it))
        )
        kinds = [Kind(player, level, sort) for sort, level in product(SORTS, LEVELS)]
        rankings = (Ranking("time", it.level, it.sort, account.person.bot) for it in kinds)
        places = await asyncio.gather(*(self._rankings.page(it, player) for it in rankings))
        levels = []
        for kind, place in zip(kinds, places, strict=True):
            sums = totals.get(kind) or Totals()
            record = LevelRecord(
                level=kind.level,
                win_streak=sums.streak,
                best_win_streak=sums.best_streak,
                mastery=sums.mastery,
                rank=place.own.rank if place.own else None,
                best=[best_time(entry, insider=own) for entry in best[kind]],
                **flags_of(kind.sort),
                **asdict(sums.all if own else sums.listed),
            )
            levels.append(record)
        ratings = self._ratings_of(account)
        return Profile(
            player=account.person, levels=levels, ratings=ratings, total=total, history=history
        )

    @handles(GetFeats, slow=True)
    async def feats(self, visitor: Visitor, request: GetFeats) -> Feats:
        player, game = visitor.player.id, request.game
        found = await self._history.read(
            player, select(results).filter_by(player=player, game=game)
        )
        if not (found and (row := found[0]).fair and is_counted(row.mode, row.level)):
            return Feats(bests=[])
        began = results.c.started_at
        so_far = (
            select().select_from(results).filter_by(player=player, level=row.level, sort=row.sort)
        )
        so_far = so_far.where(COUNTED, began <= row.started_at)
        broken = so_far.add_columns(func.coalesce(func.max(began), 0)).where(~results.c.fair)
        run = so_far.add_columns(func.count()).where(
            began > broken.correlate(None).scalar_subquery()
        )
        best = select(func.min(results.c.time_ms)).where(COUNTED, results.c.ended_at < row.ended_at)
        best = best.filter_by(player=player, level=row.level, ranked=True)
        ((streak, best_before),) = await self._history.read(
            player, select(run.scalar_subquery(), best.scalar_subquery())
        )
        rankings = [
            Ranking(by, row.level, row.sort, row.bot) for by in MEASURES if by != "win_rate"
        ]
        bests = await self._rankings.held_by(player, game, rankings)
        return Feats(streak=streak, best_before_ms=best_before, bests=bests)

    async def export(self, person: Person, first_page: ExportPage) -> None:
        first_page.profile = await self.read(person.id, 0, _EXPORTED, own=True)

    async def erase(self, person: Person) -> None:
        await self._rankings.bar(person.id)
        await self._outbox.forget(person.id)
