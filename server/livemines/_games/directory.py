"""What a live game needs to know about players."""

from collections.abc import Awaitable, Iterable
from typing import Protocol

from _livemines_core.protocol.base import Person


class Directory(Protocol):
    async def people(self, players: Iterable[str]) -> list[Person]: ...

    def note_game(self, player: str, game: str, now: int, listed: bool) -> Awaitable[object]:
        """Record that the player began or resumed a game."""
