"""Counting the games that a player leaves for a new one."""

from _livemines_core.events import Header

from .._games.live_games import LiveGames
from .history import History, is_counted


class GiveUps:
    def __init__(self, history: History, live_games: LiveGames) -> None:
        self._history = history
        self._live_games = live_games

    async def before_new_game(self, header: Header) -> None:
        """Before, so that a player who gets a new game has surely given up the last."""
        if not is_counted(header):
            return
        closed = []
        for identifier in await self._history.open_games(header.owner, header.level):
            game = await self._live_games.peek(identifier)
            if game and game.status == "ready":  # It may yet be begun, in another tab.
                continue
            if game and not game.ended:
                await self._history.give_up(game.facts.header, header.created_at)
            closed.append(identifier)
        await self._history.replace_open_games(header, closed)
