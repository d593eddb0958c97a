"""The requests that belong to a connection and to no subject."""

from _livemines_core.protocol.connection import Ping, Pong, Unfollow

from .._games.moves import Moves
from .._messaging.handlers import handles
from .._messaging.subscriptions import Subscriptions
from .._messaging.visitor import Visitor
from .._players.roster import Roster


class Session:
    def __init__(self, roster: Roster, subscriptions: Subscriptions, moves: Moves) -> None:
        self._roster = roster
        self._subscriptions = subscriptions
        self._moves = moves

    @handles(Ping)
    async def ping(self, visitor: Visitor, request: Ping) -> Pong:
        return Pong()

    @handles(Unfollow)
    async def unfollow(self, visitor: Visitor, request: Unfollow) -> None:
        self._subscriptions.unfollow(visitor, request.topic)

    async def leave(self, visitor: Visitor) -> None:
        """Undo all that a visitor has done as their present player."""
        visitor.present = False
        self._roster.remove(visitor)
        self._subscriptions.leave(visitor)
        await self._moves.leave(visitor)
