"""One ranking, for all who follow it on this node.

Nothing is read until it changes. Then each page that someone has open is read once, and a
viewer's own rank only if their score lies between the scores that the change names.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from _livemines_core.protocol.rankings import GetLeaderboard, Leaderboard
from _livemines_core.refusal import Refusal

from .._messaging.slices import in_slices
from .._messaging.subscriptions import Subscription
from .._messaging.visitor import Visitor
from .reader import RankingReader
from .store import Standing

_RANKS_AT_ONCE = 200
_VIEWS_AT_ONCE = 8


@dataclass
class _View:
    request: GetLeaderboard
    sent: Leaderboard
    own: Standing | None
    is_private: bool


class _Page(NamedTuple):
    reply: Leaderboard
    frame: bytes  # For the viewers who have no time of their own in it.


class _Changes:
    def __init__(self) -> None:
        self.unknown = False  # Messages may have been lost, so every view is read again.
        self.rows = False
        self.players: set[str] = set()
        self.best, self.worst = inf, -inf


class FollowedRanking(Subscription):
    poll_seconds = 1.0  # Only to notice midnight, which takes no reading.
    rest_seconds = 1.0

    def __init__(
        self, reader: RankingReader, first: GetLeaderboard, asked: Mapping[Visitor, GetLeaderboard]
    ) -> None:
        self._ranking = reader.ranking_of(first)
        super().__init__(self._ranking.channel)
        self._reader = reader
        self._first = first
        self._asked = asked
        self._views: dict[Visitor, _View] = {}
        self._pages: dict[tuple[int, int], _Page] = {}
        self._changes = _Changes()

    def notify(self, message: bytes = b"") -> None:
        changes = self._changes
        player, *scores = message.decode().split() or [""]
        changes.unknown |= not player
        changes.players.add(player)
        for score in map(float, scores):
            changes.rows = True
            changes.best, changes.worst = (
                min(changes.best, score),
                max(changes.worst, score),
            )
        super().notify()

    async def refresh(self, asker: Visitor | None = None, ref: int | None = None) -> None:
        async with self._reading:
            if asker:
                request = self._asked[asker]
                self._views[asker] = _View(
                    request, *await self._reader.read(asker.player.id, request)
                )
                asker.tell(self._views[asker].sent, ref)
                return
            changes, self._changes = self._changes, _Changes()
            before, self._ranking = self._ranking, self._reader.ranking_of(self._first)
            changes.unknown |= self._ranking != before
            for gone in self._views.keys() - self.followers:
                del self._views[gone]
            try:
                if changes.unknown or changes.rows or changes.players:
                    await self._apply(changes)
            except Refusal:
                self._changes.unknown = True
                raise

    async def _apply(self, changes: _Changes) -> None:
        others = {}
        for visitor, view in self._views.items():
            player = visitor.player.id
            if changes.unknown or player in changes.players or (view.is_private and changes.rows):
                reply, view.own, view.is_private = await self._reader.read(player, view.request)
                self._send(visitor, view, reply)
            else:
                others[visitor] = view
        if changes.rows:
            await self._send_pages(others, await self._moved_ranks(others, changes))

    async def _moved_ranks(
        self, views: dict[Visitor, _View], changes: _Changes
    ) -> dict[bytes, int]:
        members = list(
            {
                view.own.member
                for view in views.values()
                if view.own and changes.best <= view.own.score <= changes.worst
            }
        )
        ranks: list[int] = []
        for first in range(0, len(members), _RANKS_AT_ONCE):
            ranks += await self._reader.ranks(self._first, members[first : first + _RANKS_AT_ONCE])
        return dict(zip(members, ranks, strict=True))

    async def _send_pages(self, views: dict[Visitor, _View], ranks: dict[bytes, int]) -> None:
        pages: dict[tuple[int, int], _Page] = {}
        async for some in in_slices(list(views.items()), _VIEWS_AT_ONCE):
            for visitor, view in some:
                request, you, best = view.request, view.sent.you, view.sent.best
                if you and view.own:
                    you = you.model_copy(update={"rank": ranks.get(view.own.member) or you.rank})
                offset = request.offset
                if you and request.around_me:
                    offset = max(0, you.rank - 1 - request.limit // 2)
                if (window := (offset, request.limit)) not in pages:
                    pages[window] = await self._read_page(*window)
                reply, frame = pages[window]
                if you or best:
                    self._send(visitor, view, reply.model_copy(update={"you": you, "best": best}))
                else:
                    self._send(visitor, view, reply, frame)
        self._pages = pages

    async def _read_page(self, offset: int, limit: int) -> _Page:
        request = self._first.model_copy(update={"offset": offset, "limit": limit})
        reply = (await self._reader.read("", request)).reply
        # Keeping an unchanged page lets each view be compared with it by identity.
        known = self._pages.get((offset, limit))
        return known if known and known.reply == reply else _Page(reply, reply.encode())

    def _send(self, visitor: Visitor, view: _View, reply: Leaderboard, frame: bytes = b"") -> None:
        changed, view.sent = reply != view.sent, reply
        if changed and visitor in self.followers:
            if frame:
                visitor.send_shared(frame)
            else:
                visitor.tell(reply)
