"""What a live game needs to know about players."""

from collections.abc import Iterable
from typing import Protocol

from _livemines_core.game import Game
from _livemines_core.protocol.base import Person


class Directory(Protocol):
    async def people(self, players: Iterable[str]) -> list[Person]: ...


class ActivityLog(Protocol):
    async def seated(self, player: str, game: Game, now: int) -> None:
        """Record that the player began or joined a game."""

    def moved(self, player: str, game: Game) -> None:
        """Record a stored move, without waiting."""
