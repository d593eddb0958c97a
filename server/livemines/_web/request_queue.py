"""The order in which one connection's requests are answered.

Quick requests are answered one at a time, in order. Slow ones take turns beside them. A move waits
for neither, unless an earlier request is about its game or changes the player.
"""

import asyncio
from collections.abc import Awaitable, Callable

from _livemines_core.protocol.base import Request
from _livemines_core.protocol.play import NewGame
from _livemines_core.protocol.players import DeletePlayer, SignIn
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

_MOST_WAITING = 64
_EVERY_GAME = "*"


class RequestQueue:
    __slots__ = ("_quick", "_quick_turn", "_slow", "_slow_turn")

    def __init__(self) -> None:
        self._quick: dict[asyncio.Task[None], str | None] = {}  # Each, with the game it is about.
        self._slow: set[asyncio.Task[None]] = set()
        self._quick_turn = asyncio.Lock()
        self._slow_turn = asyncio.Lock()

    @property
    def full(self) -> bool:
        return len(self._quick) >= _MOST_WAITING

    @property
    def empty(self) -> bool:
        """Slow requests do not count, since no other waits for them."""
        return not self._quick

    def holds_up(self, game: str) -> bool:
        quick = self._quick
        return bool(quick) and not {game, _EVERY_GAME}.isdisjoint(quick.values())

    def add_quick(self, request: Request, answer: Callable[[], Awaitable[None]]) -> None:
        changes_player = isinstance(request, SignIn | DeletePlayer)
        task = asyncio.create_task(self._in_turn(self._quick_turn, answer))
        game = request.alias if isinstance(request, NewGame) else getattr(request, "game", None)
        self._quick[task] = _EVERY_GAME if changes_player else game
        task.add_done_callback(self._quick.pop)

    def add_slow(self, answer: Callable[[], Awaitable[None]]) -> None:
        if len(self._slow) >= _MOST_WAITING:
            text = Text(
                "connection.too_many_waiting", "Too many requests are waiting for an answer."
            )
            raise Refusal("rate_limited", text, 1000)

        async def after_earlier_quick_ones() -> None:
            async with self._quick_turn:
                pass
            await self._in_turn(self._slow_turn, answer)

        self._slow.add(task := asyncio.create_task(after_earlier_quick_ones()))
        task.add_done_callback(self._slow.discard)

    async def make_room(self) -> None:
        while self.full:
            await asyncio.wait([next(iter(self._quick))])

    async def close(self) -> None:
        """A client may send its last requests and hang up, so the quick ones are still met."""
        for task in self._slow:
            task.cancel()
        if self._quick:
            await asyncio.wait(self._quick)

    @staticmethod
    async def _in_turn(turn: asyncio.Lock, answer: Callable[[], Awaitable[None]]) -> None:
        async with turn:
            await answer()
