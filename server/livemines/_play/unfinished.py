"""The games that a player can go back to, from any tab or device."""

import asyncio

from _livemines_core.game import Game
from _livemines_core.protocol.base import Done
from _livemines_core.protocol.play import DismissGame, GetUnfinished, Unfinished, UnfinishedGame
from _livemines_core.sorts import flags_of

from .._games.live_games import LiveGames
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.activity import Activity


class UnfinishedGames:
    def __init__(self, activity: Activity, live_games: LiveGames) -> None:
        self._activity = activity
        self._live_games = live_games

    @handles(GetUnfinished, slow=True)
    async def unfinished(self, visitor: Visitor, request: GetUnfinished) -> Unfinished:
        listed = await self._activity.unfinished(visitor.player.id)
        games = await asyncio.gather(*map(self._live_games.peek, listed))
        return Unfinished(games=[_summary(game) for game in games if game and not game.ended])

    @handles(DismissGame)
    async def dismiss_game(self, visitor: Visitor, request: DismissGame) -> Done:
        live = self._live_games.held.get(request.game)
        if live and live.busy:
            await live.drained()  # Or a move that was sent before this would bring the game back.
        await self._activity.dismiss(visitor.player.id, request.game)
        return Done()


def _summary(game: Game) -> UnfinishedGame:
    header = game.facts.header
    return UnfinishedGame(
        game=header.id,
        level=header.level,
        mode=header.mode,
        rules=header.rules,
        **flags_of(header.sort),
        dealt=header.bitmap is None,
        progress=round(game.progress, 4),
        played_at=game.at,
        day=header.day,
        retry_of=header.retry_of,
        challenge=header.challenge,
    )
