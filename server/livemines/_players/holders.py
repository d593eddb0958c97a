"""The subjects that keep something about a player, as the export and the deletion find them."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from _livemines_core.protocol.base import Person
from _livemines_core.protocol.players import ExportPage
from _livemines_core.protocol.rankings import PastGame

from .store import PlayerStore
from .work import Addition


class DataHolder:
    """A subject that keeps something about players."""

    async def games_of(self, person: Person) -> Iterable[str]:
        """Games of theirs that it keeps in Redis beyond the recent ones."""
        return ()

    async def export(self, person: Person, first_page: ExportPage) -> None:
        """Add what the player's games and profile do not show already."""

    async def erase(self, person: Person) -> None:
        """This has to be safe to repeat. Rows that have a `player_column` go by themselves."""


class GameAttachment(Protocol):
    """What a subject keeps about one player beside one game's log."""

    async def export(self, games: list[str], player: str) -> dict[str, Addition]:
        """For each of these games that has one."""

    async def erase(self, game: str, player: str) -> None: ...


class Results(Protocol):
    async def after(self, player: str, game: str, most: int) -> list[PastGame]:
        """A player's own ended games, in the order of their ids."""


class Holdings(NamedTuple):
    players: PlayerStore
    history: Results
    holders: list[DataHolder]
    attachments: list[GameAttachment]

    async def recent_games(self, person: Person) -> list[str]:
        """Those that the history may lack."""
        kept = [game for holder in self.holders for game in await holder.games_of(person)]
        return sorted({*await self.players.games(person.id), *kept})
