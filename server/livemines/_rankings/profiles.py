"""A player's page, and their part of the rankings when they export or delete their data."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import product

from _livemines_core.levels import LEVELS
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.players import ExportPage
from _livemines_core.protocol.rankings import GetProfile, LevelRecord, Profile
from _livemines_core.protocol.ratings import Rating

from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.personal_data import DataHolder
from .._players.store import Account, PlayerStore
from .._redis.clock import Clock
from .history import LONGEST, History, totals_name
from .periods import ranking_key, rankings_of_player
from .rows import best_time
from .store import RankingStore


class Profiles(DataHolder):
    def __init__(
        self,
        players: PlayerStore,
        rankings: RankingStore,
        history: History,
        ratings_of: Callable[[str], Awaitable[list[Rating]]],
        clock: Clock,
    ) -> None:
        self._players = players
        self._rankings = rankings
        self._history = history
        self._ratings_of = ratings_of
        self._clock = clock

    @handles(GetProfile, slow=True)
    async def profile(self, visitor: Visitor, request: GetProfile) -> Profile:
        own = request.player == visitor.player.id
        return await self.read(request.player, request.offset, request.limit, own=own)

    async def read(self, player: str, offset: int, limit: int, *, own: bool = False) -> Profile:
        person = (await self._players.require(player)).person
        kinds = list(product((False, True), LEVELS))
        all_time = partial(ranking_key, "all", 0, bots=person.bot)
        pages = await asyncio.gather(
            *(self._rankings.page(all_time(no_guess=it), level, player) for it, level in kinds)
        )
        totals = await self._history.totals(player)
        total, history = await self._history.page(player, offset, limit, own=own)
        levels = [
            LevelRecord(
                level=level,
                no_guess=no_guess,
                rank=page.own.rank if page.own else None,
                best=[best_time(entry) for entry in page.own_best],
                **_figures(totals, totals_name(level, no_guess)),
            )
            for (no_guess, level), page in zip(kinds, pages, strict=True)
        ]
        return Profile(
            player=person,
            levels=levels,
            ratings=await self._ratings_of(player),
            total=total,
            history=history,
        )

    async def games_of(self, person: Person) -> list[str]:
        kinds = product(rankings_of_player(person.bot, self._clock.now()), LEVELS)
        pages = await asyncio.gather(*(self._rankings.page(*kind, person.id) for kind in kinds))
        return [entry.game for page in pages for entry in page.own_best]

    async def export(self, person: Person, first_page: ExportPage) -> None:
        first_page.profile = await self.read(person.id, 0, LONGEST, own=True)

    async def erase(self, person: Person) -> None:
        await self._rankings.forget(rankings_of_player(person.bot, self._clock.now()), person.id)
        await self._history.delete(person.id)

    async def sync_account(self, account: Account) -> None:
        """Hide or show the player's rows, and have their viewers read the name again."""
        rankings = rankings_of_player(account.person.bot, self._clock.now())
        await self._rankings.set_barred(rankings, account.person.id, account.banned)


def _figures(totals: Counter[str], name: str) -> dict[str, int]:
    figures = {
        it: totals[f"{name}:{it}"] for it in ("played", "won", "streak", "best_streak", "given_up")
    }
    # Until a player's first game since format 1, the two kinds of streak are the same.
    figures["win_streak"] = totals.get(f"{name}:win_streak", figures["streak"])
    figures["best_win_streak"] = totals.get(f"{name}:best_win_streak", figures["best_streak"])
    return figures
