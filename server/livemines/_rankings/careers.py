"""A player's whole history, and what it adds up to."""

import asyncio

from _livemines_core.career import career_of
from _livemines_core.protocol.careers import Career, GetCareer, GetHistory, HistoryPage

from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.store import PlayerStore
from .history import History


class Careers:
    def __init__(self, players: PlayerStore, history: History) -> None:
        self._players = players
        self._history = history

    @handles(GetHistory, slow=True)
    async def history(self, visitor: Visitor, request: GetHistory) -> HistoryPage:
        await self._players.require(player := request.player)
        only = request.model_dump(include={"level", "mode", "status"}, exclude_none=True)
        total, games = await self._history.page(
            player, request.offset, request.limit, own=player == visitor.player.id, **only
        )
        return HistoryPage(total=total, games=games)

    @handles(GetCareer, slow=True)
    async def career(self, visitor: Visitor, request: GetCareer) -> Career:
        await self._players.require(player := request.player)
        wins = await self._history.outcomes(
            player,
            own=player == visitor.player.id,
            level=request.level,
            mode="solo",
            status="won",
            sort=request.sort,
            ranked=True,
        )
        return await asyncio.to_thread(career_of, wins)  # A long career must not delay moves.
