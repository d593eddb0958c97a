"""The players connected to this node, kept in step with changes made anywhere."""

import asyncio
from contextlib import suppress

from _livemines_core.calendar import minute_of
from _livemines_core.protocol.connection import Welcome
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._messaging.visitor import Dismissal, Visitor
from .._redis.ids import digest
from .._redis.pubsub import PubSub
from .account import Account
from .notices import CHANNEL, EVERYONE, Notices
from .store import PlayerStore

BANNED = Text("players.banned", "This player is banned from this server.")
_POLL_SECONDS = 2.0
_AT_ONCE = 200


def ban_of(account: Account) -> Refusal:
    if not account.ban_ends:
        return Refusal("forbidden", BANNED)
    until = minute_of(account.ban_ends)
    text = Text("players.banned_until", "This player is banned until {until} UTC.", until=until)
    return Refusal("forbidden", text)


def welcome(account: Account, token: str) -> Welcome:
    return Welcome(player=account.person, token=token, name_locked=account.name_locked or None)


class Roster:
    def __init__(self, players: PlayerStore, notices: Notices, pubsub: PubSub) -> None:
        self._players = players
        self._notices = notices
        self._pubsub = pubsub
        self._visitors: dict[str, list[Visitor]] = {}
        self._position = b""
        self._notified = asyncio.Event()

    def count(self) -> int:
        return len(self._visitors)

    def visitors_of(self, player: str) -> list[Visitor]:
        return list(self._visitors.get(player, ()))

    def add(self, visitor: Visitor) -> None:
        self._visitors.setdefault(visitor.player.id, []).append(visitor)

    def remove(self, visitor: Visitor) -> None:
        tabs = self._visitors[visitor.player.id]
        tabs.remove(visitor)
        if not tabs:
            del self._visitors[visitor.player.id]

    async def start(self) -> None:
        self._position = await self._notices.latest()
        self._pubsub.listen(CHANNEL, lambda message: self._notified.set())

    async def apply_notices(self) -> None:
        notified = self._notified
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_POLL_SECONDS):
                    await notified.wait()
            notified.clear()
            # The position moves on only once its notices are dealt with, so none is lost.
            with suppress(Refusal):
                latest, players = await self._notices.after(self._position)
                here = list(
                    self._visitors if EVERYONE in players else players & self._visitors.keys()
                )
                for first in range(0, len(here), _AT_ONCE):
                    await self._players.people(some := here[first : first + _AT_ONCE])  # One query.
                    await asyncio.gather(*map(self._recheck, some))
                self._position = latest

    async def _recheck(self, player: str) -> None:
        visitors = self.visitors_of(player)
        account = await self._players.read(player)
        for visitor in visitors:
            if visitor.player.id != player:
                continue
            if account is None or digest(visitor.token) not in account.secrets:
                visitor.dismiss(Dismissal.SIGNED_OUT, "This device was signed out.")
            elif account.banned:
                visitor.refuse(ban_of(account))
                visitor.dismiss(Dismissal.BANNED, str(BANNED))
            elif account.person != visitor.player:
                visitor.player = account.person
                visitor.tell(welcome(account, visitor.token))
