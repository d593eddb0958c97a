"""What there is to watch and to join."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from time import monotonic

from _livemines_core.protocol.base import Reply
from _livemines_core.protocol.lobby import Follow, Live, LiveGame, LiveList, Playing
from _livemines_core.protocol.races import OpenRace, RunningRace
from _livemines_core.refusal import Refusal
from _livemines_core.sorts import flags_of
from _livemines_core.visibility import is_on_show

from .._games.live_games import LiveGames
from .._messaging.handlers import handles
from .._messaging.subscriptions import SharedReply, Subscription, Subscriptions
from .._messaging.visitor import Visitor
from .._players.activity import Activity, whereabouts_key
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .best_games import BestGames

READ_SECONDS = 1.0
_BURST = 10


class Lobby:
    def __init__(
        self,
        best_games: BestGames,
        open_races: Callable[[], Awaitable[list[OpenRace]]],
        running_races: Callable[[], Awaitable[list[RunningRace]]],
        players: PlayerStore,
        activity: Activity,
        live_games: LiveGames,
        subscriptions: Subscriptions,
        clock: Clock,
    ) -> None:
        self._best_games = best_games
        self._open_races = open_races
        self._running_races = running_races
        self._players = players
        self._activity = activity
        self._live_games = live_games
        self._subscriptions = subscriptions
        self._clock = clock
        self._reading = asyncio.Lock()
        self._latest = b""
        self._read_at = self._next_read = 0.0

    @handles(Live)
    async def live(self, visitor: Visitor, request: Live) -> None:
        """A quiet node reads afresh for each viewer, and a busy one once a second for them all."""
        asked_at = monotonic()
        async with self._reading:
            if asked_at > max(self._read_at, self._next_read):
                now = monotonic()
                games, races, running = await asyncio.gather(
                    self._games(), self._open_races(), self._running_races()
                )
                self._latest = LiveList(games=games, races=races, running=running).encode()
                self._read_at = now
                self._next_read = max(self._next_read, now - _BURST * READ_SECONDS) + READ_SECONDS
        visitor.tell_encoded(self._latest, request.ref)

    @handles(Follow)
    async def follow(self, visitor: Visitor, request: Follow) -> None:
        def followed() -> Subscription:
            return _Followed(request.player, partial(self._playing, request.player))

        await self._subscriptions.follow(visitor, "player", request.player, followed, request.ref)

    async def _playing(self, player: str) -> Playing:
        account, (game, elsewhere, until, _) = await asyncio.gather(
            self._players.require(player), self._activity.whereabouts(player)
        )
        if elsewhere and until and until <= self._clock.now():
            game = elsewhere = None
        # A teammate who is not listed may have joined since.
        if game and (found := await self._live_games.peek(game)) and not is_on_show(found):
            game = None
        return Playing(player=account.person, game=game, elsewhere=elsewhere)

    async def _games(self) -> list[LiveGame]:
        games = await self._best_games.read()
        owners = await self._players.people(game.facts.header.owner for game in games)
        now = self._clock.now()
        return [
            LiveGame(
                game=game.facts.header.id,
                level=game.facts.header.level,
                name=owner.name,
                face=owner.face,
                progress=round(game.progress, 4),
                player=owner.id,
                bot=owner.bot,
                mode=game.facts.header.mode,
                **flags_of(game.facts.header.sort),
                time_ms=game.clock_at(now),
            )
            for game, owner in zip(games, owners, strict=True)
        ]


class _Followed(SharedReply):
    rest_seconds = 0.1

    def __init__(self, player: str, read: Callable[[], Awaitable[Playing]]) -> None:
        super().__init__(whereabouts_key(player))
        self._read = read
        self._latest: Playing | None = None
        self._good_until = 0.0

    def notify(self, message: bytes = b"") -> None:
        self._good_until = 0.0
        super().notify(message)

    async def refresh(self, asker: Visitor | None = None, ref: int | None = None) -> None:
        try:
            await super().refresh(asker, ref)
        except Refusal as refusal:
            if asker or refusal.code != "not_found":
                raise
            # A follower asks nothing, so would wait for a deleted player for ever.
            for follower in list(self.followers):
                follower.refuse(refusal)
            self.end()

    async def read(self) -> Reply:
        """Followers who arrive in a crowd share a reading."""
        if self._latest is None or monotonic() >= self._good_until:
            self._latest, self._good_until = None, monotonic() + READ_SECONDS
            self._latest = await self._read()
        return self._latest
