"""What a seeker can ask for."""

from _livemines_core.pairing import Seeker, may_seek_at
from _livemines_core.protocol.base import Done, Person
from _livemines_core.protocol.matches import Seek, SeekBot, Seekers, Unseek, WatchSeekers
from _livemines_core.rating import Skill

from .._archive.errors import ArchiveUnavailable
from .._games.dealer import Dealer
from .._messaging.handlers import handles
from .._messaging.subscriptions import SharedReply, Subscriptions
from .._messaging.visitor import Visitor
from .._players.accounts import house_bot
from .._players.store import PlayerStore
from .._ratings.store import RatingStore
from .._redis.caller import Caller
from .._redis.ids import new_id
from .ladder import Ladders
from .queue import Match, SeekerQueue, count_channel, giving, pool_of
from .search import Search, Searches

_SEARCH = "search"


class SeekRequests:
    def __init__(
        self,
        searches: Searches,
        subscriptions: Subscriptions,
        caller: Caller,
        ratings: RatingStore,
        players: PlayerStore,
        ladders: Ladders,
        dealer: Dealer,
    ) -> None:
        self._searches = searches
        self._queue, self._seating, self._clock = searches.queue, searches.seating, searches.clock
        self._subscriptions = subscriptions
        self._caller = caller
        self._ratings = ratings
        self._players = players
        self._ladders = ladders
        self._dealer = dealer

    @handles(Seek, limit="games")
    async def seek(self, visitor: Visitor, request: Seek) -> None:
        player = visitor.player
        await self._cancel(visitor)
        standing = await self._queue.standing(player)
        await self._seating.require_not_racing(player.id, standing)
        former = standing.match
        if await self._seating.is_playing(player.id, former):
            former = None  # Their `race` may have been lost, so the search finds it again.
        await self._seating.move_on(player.id, former)
        self._dealer.expect("no-guess")
        try:
            skill = (await self._ratings.read(player.id)).at(request.level)
        except ArchiveUnavailable:
            skill = Skill()  # A rating only guides the pairing.
        seeker = Seeker(
            rating=skill.rating,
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
        bot = await self._ladders.choose(player, request.level, request.bot)
        await self._cancel(visitor)
        match = Match(
            race=new_id(),
            level=request.level,
            players=[player.id, (await house_bot(self._players, bot.name, now)).id],
            listed=request.listed,
            at=now,
            bot_pace=bot.pace(request.level),
            ladder_bot=bot.id,
        )
        while True:
            standing = await self._queue.standing(player)
            if standing.match and await self._seating.is_playing(player.id, standing.match):
                return await self._seating.seat(visitor, standing.match, request.ref)
            await self._seating.require_not_racing(player.id, standing)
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


class _Counts(SharedReply):
    poll_seconds = 30.0
    rest_seconds = 1.0  # Every open page follows this.

    def __init__(self, queue: SeekerQueue, viewer: Person) -> None:
        super().__init__(count_channel(pool_of(viewer, "beginner")))
        self._queue = queue
        self._viewer = viewer

    async def read(self) -> Seekers:
        return Seekers(counts=await self._queue.counts(self._viewer))
