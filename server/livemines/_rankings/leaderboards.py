"""Answering for the rankings."""

from functools import partial
from weakref import WeakKeyDictionary

from _livemines_core.protocol.rankings import GetLeaderboard, Leaderboard

from .._messaging.handlers import handles
from .._messaging.subscriptions import Subscriptions
from .._messaging.visitor import Visitor
from .following import FollowedRanking
from .reader import RankingReader


class Leaderboards:
    def __init__(self, reader: RankingReader, subscriptions: Subscriptions) -> None:
        self._reader = reader
        self._subscriptions = subscriptions
        self._asked: WeakKeyDictionary[Visitor, GetLeaderboard] = WeakKeyDictionary()

    @handles(GetLeaderboard)
    async def leaderboard(self, visitor: Visitor, request: GetLeaderboard) -> Leaderboard | None:
        if not request.follow:
            return (await self._reader.read(visitor.player.id, request)).reply

        self._asked[visitor] = request
        channel = self._reader.ranking_of(request).channel
        begin = partial(FollowedRanking, self._reader, request, self._asked)
        await self._subscriptions.follow(visitor, "leaderboard", channel, begin, request.ref)
        return None
