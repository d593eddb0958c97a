"""The most interesting games in play on all nodes.

Each node offers its own best in one write a second, and Redis keeps the best of the offers. So
neither the writes nor the list grow with the number of games.
"""

import asyncio
from contextlib import suppress
from heapq import nlargest
from typing import NoReturn

from _livemines_core.game import Game
from _livemines_core.refusal import Refusal
from _livemines_core.visibility import is_on_show

from .._games.live_games import HeldGame, LiveGames
from .._redis.caller import Caller
from .._redis.clock import Clock
from .._redis.keys import central

LONGEST = 50
OFFER_SECONDS = 1.0
_KEPT = 2 * LONGEST  # With spares for the games that end.
_FRESH_MS = 5000  # The offers of a node that dies last this long.
_STILL_MS = 120_000
_SLICE = 200
_WEIGHTS = {"beginner": 1, "custom": 1.5, "intermediate": 2, "expert": 3}
_KEYS = central("live-interest"), central("live-games")


def interest(game: Game, now: int, progress: float) -> float:
    """Games that move before still ones, people before bots, then the harder and the further."""
    header = game.facts.header
    moving, human = now - game.at < _STILL_MS, not header.bot
    return 20 * moving + 10 * human + _WEIGHTS[header.level] * (0.3 + progress)


def _is_live(game: Game) -> bool:
    return game.status == "playing" and is_on_show(game)


def _is_attended(live: HeldGame, now: int) -> bool:
    # A house bot has no connection.
    return bool(live.players) or (live.game.facts.header.bot and now - live.game.at < _FRESH_MS)


class BestGames:
    def __init__(self, caller: Caller, live_games: LiveGames, clock: Clock) -> None:
        self._caller = caller
        self._live_games = live_games
        self._clock = clock
        self._offered: dict[str, float] = {}

    async def read(self) -> list[Game]:
        """The most interesting first. A quiet node's own games do not wait for its next offer."""
        stale = self._clock.now() - _FRESH_MS
        offered = await self._caller.call("offered_games", _KEYS, stale, LONGEST)
        listed = {game.decode() for game in offered}
        if len(listed) < LONGEST:
            listed = listed - self._offered.keys() | (await self._own_best()).keys()
        found = await asyncio.gather(*map(self._live_games.peek, sorted(listed)))
        now = self._clock.now()
        games = (game for game in found if game and _is_live(game))
        return nlargest(LONGEST, games, key=lambda game: interest(game, now, game.progress))

    async def offer_forever(self) -> NoReturn:
        while True:
            await asyncio.sleep(OFFER_SECONDS)
            with suppress(Refusal):
                await self._offer(await self._own_best())

    async def _offer(self, best: dict[str, float]) -> None:
        if best or self._offered:
            offers = [part for game, score in best.items() for part in (f"{score:.4f}", game)]
            withdrawn, now = list(self._offered.keys() - best.keys()), self._clock.now()
            await self._caller.call(
                "offer_games", _KEYS, offers, withdrawn, now, now - _FRESH_MS, _KEPT
            )
            self._offered = best

    async def _own_best(self) -> dict[str, float]:
        """Of the games whose players are connected here, in slices so as to hold up no move."""
        held, now = list(self._live_games.held.values()), self._clock.now()
        best: list[tuple[float, str]] = []
        for first in range(0, len(held), _SLICE):
            for live in held[first : first + _SLICE]:
                if live.records and _is_live(live.game) and _is_attended(live, now):
                    # A free place goes to a young game, which then keeps it. By progress alone, a
                    # busy site would list only games that end before their tiles have loaded.
                    claim = 1 if live.id in self._offered else 0.9 - live.game.progress / 2
                    best.append((interest(live.game, now, claim), live.id))
            best = sorted(best, reverse=True)[:LONGEST]
            await asyncio.sleep(0)
        return {game: score for score, game in best}
