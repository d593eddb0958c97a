"""What follows from a game's end: rankings, histories, and what is kept for good.

These live in other slots than the game, so they cannot change in its commit. Instead every step
can be repeated, and every node takes them all before it tells anyone that the game has ended.
"""

import asyncio

from _livemines_core.calendar import day_of
from _livemines_core.game import Game
from _livemines_core.protocol.games import Result
from _livemines_core.protocol.rankings import PastGame
from _livemines_core.result import result_of

from .._redis.store import Store
from .periods import rankings_of_win
from .store import Entry, RankingKey

REMOVED = "The server's operator removed this result."
_REFUSED = {"barred": "The player is barred from the leaderboards.", "removed": REMOVED}


def entry_of(game: Game, result: Result) -> Entry:
    header = game.facts.header
    return Entry(result.elapsed_ms, game.at, header.owner, header.id, result.bbbv or 0)


class Results:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def settle(self, game: Game) -> Result:
        result = result_of(game)
        if game.status == "won" and not result.unranked:
            await self._rank(game, result)
        past = _past_game(game, result)
        for player in game.facts.players:
            first = await self._store.history.record(player, past)
            if first and (account := await self._store.players.read(player)):
                await self._store.players.renew(account)
        return result

    async def _rank(self, game: Game, result: Result) -> None:
        header = game.facts.header
        if header.day and header.day != day_of(game.at):
            result.unranked = "The day of this board had ended."
            return
        rankings = rankings_of_win(game, self._store.clock.now())
        if not rankings:
            return
        changes = await self._store.rankings.add(rankings, header.level, entry_of(game, result))
        main = changes[0]
        if main.refused:
            result.unranked = _REFUSED[main.refused]
            return
        result.rank, result.previous_rank = main.rank, main.previous_rank
        result.personal_best = main.holds_place

        lasting = [c for each, c in zip(rankings, changes, strict=True) if not each.expires_at]
        if any(change.kept for change in lasting):
            await self._store.logs.keep_for_good(header.id)
        for dropped in {e for change in lasting for e in change.dropped if e.game != header.id}:
            await self._release(rankings[0], header.level, dropped)

    async def _release(self, ranking: RankingKey, level: str, entry: Entry) -> None:
        """Let a game expire that is no longer among its player's best, with flags or without."""
        holds = self._store.rankings.holds
        both = (holds(ranking._replace(no_flag=no_flag), level, entry) for no_flag in (False, True))
        if not any(await asyncio.gather(*both)):
            await self._store.logs.let_expire(entry.game)


def _past_game(game: Game, result: Result) -> PastGame:
    header = game.facts.header
    past = PastGame(
        game=header.id,
        level=header.level,
        mode=header.mode,
        no_guess=header.no_guess,
        status=game.status,
        ended_at=game.facts.ended_at or game.at,
        time_ms=result.elapsed_ms,
        progress=round(game.progress, 4),
        unranked=result.unranked,
    )
    # Anyone can read a history, and these would tell of a board that others have yet to play.
    if not game.facts.sealed and header.mode != "daily":
        past.bbbv, past.bbbv_per_second = result.bbbv, result.bbbv_per_second
        past.efficiency = result.efficiency
    return past
