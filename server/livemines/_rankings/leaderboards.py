"""Reading the rankings."""

from collections.abc import Awaitable, Callable
from functools import partial

from _livemines_core.protocol.base import Reply
from _livemines_core.protocol.rankings import BestTime, GetLeaderboard, Leaderboard, Row
from _livemines_core.stats import per_second

from .._messaging.handlers import handles
from .._messaging.subscriptions import Subscription, Subscriptions
from .._messaging.visitor import Visitor
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .periods import ranking_key
from .store import CHANNEL, Entry, RankingStore, Standing


def best_time(entry: Entry, *, secret_board: bool = False) -> BestTime:
    best = BestTime(time_ms=entry.time_ms, game=entry.game, ended_at=entry.ended_at)
    if not secret_board:
        best.bbbv, best.bbbv_per_second = entry.bbbv, per_second(entry.bbbv, entry.time_ms)
    return best


class Leaderboards:
    def __init__(
        self,
        rankings: RankingStore,
        players: PlayerStore,
        clock: Clock,
        subscriptions: Subscriptions,
    ) -> None:
        self._rankings = rankings
        self._players = players
        self._clock = clock
        self._subscriptions = subscriptions

    @handles(GetLeaderboard)
    async def leaderboard(self, visitor: Visitor, request: GetLeaderboard) -> Leaderboard | None:
        viewer = visitor.player.id
        if not request.follow:
            return await self.read(viewer, request)
        await self._subscriptions.follow(
            visitor,
            "leaderboard",
            (viewer, request.model_dump_json(exclude={"ref"})),
            lambda: _Followed(partial(self.read, viewer, request)),
            request.ref,
        )
        return None

    async def read(self, viewer: str, request: GetLeaderboard) -> Leaderboard:
        chosen = ranking_key(
            request.period,
            self._clock.now(),
            bots=request.bots,
            no_guess=request.no_guess,
            no_flag=request.no_flag,
        )
        page = await self._rankings.page(
            chosen, request.level, viewer, request.offset, request.limit, request.around_me
        )
        standings = [*page.standings, page.own] if page.own else page.standings
        people = await self._players.people(standing.entries[0].player for standing in standings)
        secret = request.period == "daily"
        rows = [_row(s, person.name, secret) for s, person in zip(standings, people, strict=True)]
        return Leaderboard(
            level=request.level,
            bots=chosen.bots,
            no_guess=chosen.no_guess,
            no_flag=chosen.no_flag,
            period=request.period,
            total=page.total,
            offset=page.offset,
            rows=rows[: len(page.standings)],
            you=rows[-1] if page.own else None,
            best=[best_time(entry, secret_board=secret) for entry in page.own_best],
        )


class _Followed(Subscription):
    poll_seconds = 5.0
    rest_seconds = 1.0

    def __init__(self, read: Callable[[], Awaitable[Reply]]) -> None:
        super().__init__(CHANNEL)
        self._read = read

    async def read(self) -> Reply:
        return await self._read()


def _row(standing: Standing, name: str, secret_board: bool) -> Row:
    entries = standing.entries
    whole = max(entries, key=lambda entry: entry.ended_at)._replace(
        time_ms=sum(entry.time_ms for entry in entries), bbbv=sum(entry.bbbv for entry in entries)
    )
    row = Row(
        rank=standing.rank,
        player=whole.player,
        name=name,
        **dict(best_time(whole, secret_board=secret_board)),
    )
    if len(entries) > 1:
        row.parts = [best_time(entry, secret_board=secret_board) for entry in entries]
    return row
