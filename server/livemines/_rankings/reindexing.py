"""Filling the rankings from the database: one player's rows after a change, or everyone's."""

import asyncio
from collections import defaultdict
from collections.abc import Collection
from functools import partial
from itertools import product
from typing import NamedTuple, get_args

from sqlalchemy import Connection, select

from _livemines_core.protocol.rankings import LevelOrCombined, Period
from _livemines_core.sorts import SORTS

from .._archive.database import Database
from .._archive.schema.players import players
from .._archive.schema.results import removed_results, results
from .._players.account import Account
from .._redis.client import Redis
from .measures import MEASURES, Win
from .offers import Offer, offers_of_totals, offers_of_wins
from .outbox import Outbox
from .ranking import Ranking, term_of
from .result_table import totals_of
from .store import RankingStore

_PLAYERS_AT_ONCE = 250
_UNRANKED = "status", "fair", "ranked", "started_at", "clock_ms", "progress", "details"
WINS = select(*(it for it in results.c if it.name not in _UNRANKED)).where(results.c.ranked)


class _Index(NamedTuple):
    offers: list[Offer]
    removed: list[str]


class Reindexing:
    def __init__(self, redis: Redis, database: Database) -> None:
        self._caller = redis.caller
        self._clock = redis.clock
        self._database = database
        self._rankings = RankingStore(redis)
        self._outbox = Outbox(redis)

    async def sync_account(self, account: Account) -> None:
        """After a ban, an unban, a new name or a removed result."""
        player = account.person.id
        if account.banned:
            await self._rankings.bar(player)
            return
        # The outbox first, since what leaves it meanwhile is in the database by then.
        waiting = [row for row in (await self._outbox.waiting(player)).values() if row.ranked]
        read = partial(self._read, bots={player: account.person.bot})
        offers, removed = (await self._database.reading(read))[player]
        await self._rankings.admit(player, removed)
        if offers := offers + offers_of_wins(waiting, self._clock.now()):
            await self._rankings.offer(player, offers, announce=True)

    async def rebuild(self) -> None:
        """Into a Redis that has no rankings. Memory holds a few players at a time."""
        group = await self._read_group(after="")
        while group:
            # Redis takes one group while the next is worked out.
            filling = asyncio.gather(*(self._fill(*it) for it in group))
            group, _ = await asyncio.gather(self._read_group(after=group[-1][0]), filling)
        await self._announce_all()

    async def _read_group(self, after: str) -> list[tuple[str, _Index, int | None]]:
        some = select(*players.c["id", "bot", "banned_until"]).where(players.c.id > after)
        found = await self._database.read(some.order_by(players.c.id).limit(_PLAYERS_AT_ONCE))
        read = partial(self._read, bots={row.id: row.bot for row in found})
        indexes = await self._database.reading(read)
        return [(row.id, indexes[row.id], row.banned_until) for row in found]

    async def _fill(self, player: str, index: _Index, banned_until: int | None) -> None:
        if index.removed:
            await self._rankings.admit(player, index.removed)
        if banned_until:
            await self._rankings.bar(player)
        elif index.offers:
            await self._rankings.offer(player, index.offers)

    def _read(self, connection: Connection, bots: dict[str, bool]) -> dict[str, _Index]:
        """`bots` has each player, and whether they are one."""
        now, wins = self._clock.now(), wins_of(connection, bots)
        found = {player: _Index(offers_of_wins(wins[player], now), []) for player in bots}
        for kind, totals in totals_of(connection, bots).items():
            found[kind.player].offers.extend(offers_of_totals(*kind, totals, bot=bots[kind.player]))
        removed = select(removed_results).where(removed_results.c.player.in_(bots))
        for row in connection.execute(removed):
            found[row.player].removed.append(row.game)
        return found

    async def _announce_all(self) -> None:
        """An empty message has each ranking's viewers read it again."""
        levels, both = get_args(LevelOrCombined), (False, True)
        terms = [term_of(period, 0) for period in get_args(Period)]
        every = map(Ranking._make, product(MEASURES, levels, SORTS, both, both, terms))
        await asyncio.gather(*(self._caller.run(("SPUBLISH", it.channel, "")) for it in every))


def wins_of(connection: Connection, ids: Collection[str]) -> defaultdict[str, list[Win]]:
    wins: defaultdict[str, list[Win]] = defaultdict(list)
    for win in connection.execute(WINS.where(results.c.player.in_(ids))):
        wins[win.player].append(win)
    return wins
