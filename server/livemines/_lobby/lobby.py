"""What there is to watch and to join."""

import asyncio
from collections.abc import Awaitable, Callable

from _livemines_core.game import Game
from _livemines_core.protocol.base import Reply
from _livemines_core.protocol.lobby import Follow, Live, LiveGame, LiveList, Playing
from _livemines_core.protocol.races import OpenRace

from .._games.live_games import LiveGames
from .._messaging.handlers import handles
from .._messaging.subscriptions import Subscription, Subscriptions
from .._messaging.visitor import Visitor
from .._players.store import PlayerStore, player_key
from .._redis.clock import Clock
from .._redis.listings import Listing

_LONGEST = 50
_CACHE_MS = 2000
_WEIGHTS = {"beginner": 1, "custom": 1.5, "intermediate": 2, "expert": 3}


class Lobby:
    def __init__(
        self,
        listing: Listing,
        open_races: Callable[[], Awaitable[list[OpenRace]]],
        players: PlayerStore,
        live_games: LiveGames,
        subscriptions: Subscriptions,
        clock: Clock,
    ) -> None:
        self._listing = listing
        self._open_races = open_races
        self._players = players
        self._live_games = live_games
        self._subscriptions = subscriptions
        self._clock = clock
        self._reading = asyncio.Lock()
        self._latest = LiveList(games=[], races=[])
        self._good_until = 0

    @handles(Live)
    async def live(self, visitor: Visitor, request: Live) -> LiveList:
        asked_at = self._clock.now()
        async with self._reading:
            # All who asked during one reading share the next. A full list also serves a while.
            if asked_at >= self._good_until:
                now = self._clock.now()
                listed = await self._listing.latest(now, _LONGEST)
                games, races = await asyncio.gather(self._games(listed), self._open_races())
                self._latest = LiveList(games=games, races=races)
                self._good_until = now + (_CACHE_MS if len(listed) == _LONGEST else 0)
            return self._latest

    @handles(Follow)
    async def follow(self, visitor: Visitor, request: Follow) -> None:
        player = request.player
        await self._subscriptions.follow(
            visitor, "player", player, lambda: _Followed(self._players, player), request.ref
        )

    async def _games(self, listed: list[str]) -> list[LiveGame]:
        found = await asyncio.gather(*map(self._live_games.peek, listed))
        games = [game for game in found if game and game.status == "playing"]
        games.sort(key=_interest, reverse=True)
        owners = await self._players.people(game.facts.header.owner for game in games)
        now = self._clock.now()
        return [
            LiveGame(
                game=game.facts.header.id,
                level=game.facts.header.level,
                name=owner.name,
                progress=round(game.progress, 4),
                player=owner.id,
                bot=owner.bot,
                mode=game.facts.header.mode,
                no_guess=game.facts.header.no_guess,
                time_ms=game.clock_at(now),
            )
            for game, owner in zip(games, owners, strict=True)
        ]


def _interest(game: Game) -> tuple[bool, float]:
    """People before bots; then the harder the level and the nearer the end, the better."""
    header = game.facts.header
    return not header.bot, _WEIGHTS[header.level] * (0.3 + game.progress)


class _Followed(Subscription):
    rest_seconds = 0.1

    def __init__(self, players: PlayerStore, player: str) -> None:
        super().__init__(player_key(player))
        self._players = players
        self._player = player

    async def read(self) -> Reply:
        account = await self._players.require(self._player)
        return Playing(player=account.person, game=await self._players.playing(self._player))
