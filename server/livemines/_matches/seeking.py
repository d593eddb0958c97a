"""What a seeker can ask for."""

from statistics import median

from _livemines_core.levels import RankedLevel
from _livemines_core.pairing import Seeker, may_seek_at
from _livemines_core.protocol.base import Done, Person
from _livemines_core.protocol.matches import Seek, SeekBot, Seekers, Unseek, WatchSeekers

from .._games.dealer import Dealer
from .._messaging.handlers import handles
from .._messaging.subscriptions import SharedReply, Subscriptions
from .._messaging.visitor import Visitor
from .._players.accounts import house_bot
from .._players.store import PlayerStore
from .._rankings.history import History
from .._ratings.store import RatingStore
from .._redis.caller import Caller
from .._redis.ids import new_id
from .queue import Match, SeekerQueue, count_channel, giving, pool_of
from .search import Search, Searches

_SEARCH = "search"
_BOT_NAME = "Pace Bot"
_PACE_GAMES = 10
_NEWCOMER_SPEED = 0.4  # 3BV/s
_REVEALS_PER_BBBV = 1.2  # The bot opens some cells by hand that a flood would have opened.
_SLOWEST, _FASTEST = 0.2, 10.0


class SeekRequests:
    def __init__(
        self,
        searches: Searches,
        subscriptions: Subscriptions,
        caller: Caller,
        ratings: RatingStore,
        players: PlayerStore,
        history: History,
        dealer: Dealer,
    ) -> None:
        self._searches = searches
        self._queue, self._seating, self._clock = searches.queue, searches.seating, searches.clock
        self._subscriptions = subscriptions
        self._caller = caller
        self._ratings = ratings
        self._players = players
        self._history = history
        self._dealer = dealer

    @handles(Seek, limit="games")
    async def seek(self, visitor: Visitor, request: Seek) -> None:
        player = visitor.player
        await self._cancel(visitor)
        former = (await self._queue.standing(player)).match
        if await self._seating.is_playing(player.id, former):
            former = None  # Their `race` may have been lost, so the search finds it again.
        await self._seating.move_on(player.id, former)
        self._dealer.expect("no-guess")
        seeker = Seeker(
            rating=(await self._ratings.read(player.id)).at(request.level).rating,
            since=max(self._clock.now(), may_seek_at(await self._queue.voids(player.id))),
            player=player.id,
            listed=request.listed,
            search=new_id(),
        )
        pool = pool_of(player, request.level)
        search = Search(self._searches, visitor, pool, seeker, former.race if former else None)
        await self._subscriptions.follow(visitor, _SEARCH, search, lambda: search, request.ref)

    @handles(Unseek)
    async def unseek(self, visitor: Visitor, request: Unseek) -> Done:
        await self._cancel(visitor)
        return Done()

    @handles(SeekBot, limit="games")
    async def seek_bot(self, visitor: Visitor, request: SeekBot) -> None:
        player, now = visitor.player, self._clock.now()
        await self._cancel(visitor)
        match = Match(
            race=new_id(),
            level=request.level,
            players=[player.id, (await house_bot(self._players, _BOT_NAME, now)).id],
            listed=request.listed,
            at=now,
            bot_pace=await self._pace_of(player.id, request.level),
        )
        while True:
            standing = await self._queue.standing(player)
            if standing.match and await self._seating.is_playing(player.id, standing.match):
                return await self._seating.seat(visitor, standing.match, request.ref)
            await self._seating.move_on(player.id, standing.match)
            await self._caller.run_if(standing.checks, *giving(match, player.id, standing.entries))

    @handles(WatchSeekers)
    async def watch_seekers(self, visitor: Visitor, request: WatchSeekers) -> None:
        player = visitor.player
        await self._subscriptions.follow(
            visitor, "seekers", player.bot, lambda: _Counts(self._queue, player), request.ref
        )

    async def _cancel(self, visitor: Visitor) -> None:
        if isinstance(search := self._subscriptions.followed(visitor, _SEARCH), Search):
            await search.cancel()
        self._subscriptions.unfollow(visitor, _SEARCH)

    async def _pace_of(self, player: str, level: RankedLevel) -> float:
        """Moves a second at which the bot is as fast as the player's latest wins."""
        recent = sorted(await self._history.entries(player), key=lambda it: -it[0].ended_at)
        wins = [past for past, _ in recent if past.status == "won" and past.level != "custom"]
        wins = [past for past in wins if past.level == level] or wins
        speeds = [past.bbbv_per_second for past in wins[:_PACE_GAMES] if past.bbbv_per_second]
        pace = _REVEALS_PER_BBBV * (median(speeds) if speeds else _NEWCOMER_SPEED)
        return round(min(max(pace, _SLOWEST), _FASTEST), 2)


class _Counts(SharedReply):
    poll_seconds = 30.0
    rest_seconds = 1.0  # Every open page follows this.

    def __init__(self, queue: SeekerQueue, viewer: Person) -> None:
        super().__init__(count_channel(pool_of(viewer, "beginner")))
        self._queue = queue
        self._viewer = viewer

    async def read(self) -> Seekers:
        return Seekers(counts=await self._queue.counts(self._viewer))
