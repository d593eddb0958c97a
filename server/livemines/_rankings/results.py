"""What follows from a game's end: rankings, histories, and what is kept for good.

These live in other slots than the game, so each step is safe to repeat.
"""

import asyncio

from _livemines_core.calendar import day_of
from _livemines_core.game import Game
from _livemines_core.protocol.games import Result
from _livemines_core.protocol.rankings import PastGame
from _livemines_core.stats import per_second
from _livemines_core.text import Text
from _livemines_core.visibility import is_listed

from .._games.logs import GameLogs
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .history import History
from .periods import rankings_of_win
from .store import Entry, RankingKey, RankingStore

REMOVED = Text("unranked.removed", "The server's operator removed this result.")
BARRED = Text("unranked.barred", "The player is barred from the leaderboards.")
_REFUSED = {"barred": BARRED, "removed": REMOVED}


def entry_of(game: Game, result: Result) -> Entry:
    header = game.facts.header
    return Entry(result.elapsed_ms, game.at, header.owner, header.id, result.bbbv or 0)


class Results:
    def __init__(
        self,
        rankings: RankingStore,
        history: History,
        players: PlayerStore,
        logs: GameLogs,
        clock: Clock,
    ) -> None:
        self._rankings = rankings
        self._history = history
        self._players = players
        self._logs = logs
        self._clock = clock

    async def record(self, game: Game, result: Result) -> None:
        if game.status == "won" and not result.unranked:
            await self._rank(game, result)
        past = past_game(game, result)
        for player in game.facts.players:
            await self._players.keep_name_of_guest(player)
            await self._history.record(player, past, public=is_listed(game))

    async def note_removal(self, game: Game, result: Result) -> None:
        """Have the player's history say why a win is not ranked."""
        result.unrank(REMOVED)
        await self._amend(game, result)

    async def rank_again(self, game: Game, result: Result) -> None:
        """For a win that was refused, and is in its player's history as such."""
        await self._rank(game, result)
        await self._amend(game, result)

    async def _amend(self, game: Game, result: Result) -> None:
        header = game.facts.header
        await self._history.amend(header.owner, past_game(game, result), public=is_listed(game))

    async def describe(self, game: Game, result: Result) -> None:
        header = game.facts.header
        if not (rankings := self._rankings_of(game, result)):
            return
        if refused := await self._rankings.refusal(header.owner, header.id):
            result.unrank(_REFUSED[refused])
            return
        page = await self._rankings.page(rankings[0], header.level, header.owner)
        if page.own:
            result.rank = result.previous_rank = page.own.rank
            result.personal_best = page.own.entries[0].game == header.id

    def _rankings_of(self, game: Game, result: Result) -> list[RankingKey]:
        day = game.facts.header.day
        if day and day != day_of(game.at):
            result.unrank(Text("unranked.day_ended", "The day of this board had ended."))
            return []
        return rankings_of_win(game, self._clock.now())

    async def _rank(self, game: Game, result: Result) -> None:
        header = game.facts.header
        if not (rankings := self._rankings_of(game, result)):
            return
        changes = await self._rankings.add(rankings, header.level, entry_of(game, result))
        main = changes[0]
        if main.refused:
            result.unrank(_REFUSED[main.refused])
            return
        result.rank, result.previous_rank = main.rank, main.previous_rank
        result.personal_best = main.holds_place

        lasting = [c for each, c in zip(rankings, changes, strict=True) if not each.expires_at]
        if any(change.kept for change in lasting):
            await self._logs.keep_for_good(header.id)
        for dropped in {e for change in lasting for e in change.dropped if e.game != header.id}:
            await self._release(rankings[0], header.level, dropped)

    async def _release(self, ranking: RankingKey, level: str, entry: Entry) -> None:
        """Let a game expire that is no longer among its player's best, with flags or without."""
        holds = self._rankings.holds
        both = (holds(ranking._replace(no_flag=no_flag), level, entry) for no_flag in (False, True))
        if not any(await asyncio.gather(*both)):
            await self._logs.let_expire(entry.game)


def past_game(game: Game, result: Result) -> PastGame:
    header = game.facts.header
    past = PastGame(
        game=header.id,
        level=header.level,
        mode=header.mode,
        no_guess=header.no_guess,
        status=game.status,
        ended_at=game.facts.ended_at or game.at,
        time_ms=result.elapsed_ms,
        clock_ms=result.time_ms,
        progress=round(game.progress, 4),
        unranked=result.unranked,
        unranked_phrase=result.unranked_phrase,
    )
    # Anyone can read a history, and these would tell of a board that others have yet to play.
    if not game.facts.sealed and not header.day and result.bbbv_cleared is not None:
        past.bbbv = result.bbbv
        past.bbbv_per_second = per_second(result.bbbv_cleared, past.time_ms)
        past.efficiency = result.efficiency
    return past
