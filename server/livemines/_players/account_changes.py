"""Changes to a player that other subjects and other nodes have to hear of."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection, exc, update

from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.schema.players import players as table
from .._jobs.runner import JobRunner
from .._redis.clock import Clock
from .account import Account
from .notices import Notices
from .player_table import holders_of_name, name_columns, set_columns
from .store import SYNC, PlayerStore

T = TypeVar("T")


def take_name(connection: Connection, player: str, names: Iterable[str]) -> str:
    """The first of the names that is free."""
    for name in names:
        if set(holders_of_name(connection, name)) <= {player}:
            try:
                set_columns(connection, player, **name_columns(name))
            except exc.IntegrityError:  # Another node has just given it out.
                break
            return name
    text = Text("names.taken", "The name “{name}”, or one that looks like it, is taken.", name=name)
    raise Refusal("forbidden", text)


class AccountChanges:
    def __init__(
        self, players: PlayerStore, notices: Notices, jobs: JobRunner, clock: Clock
    ) -> None:
        self.effects: list[Callable[[Account], Awaitable[None]]] = []  # Each is safe to repeat.
        self._players = players
        self._notices = notices
        self._clock = clock
        jobs.register(SYNC, self._sync, at_once=4)

    async def apply(self, player: str, work: Callable[[Connection], T]) -> T:
        return await self._players.change([player], work, self._announce)

    async def _sync(self, player: str) -> int | None:
        await self._players.commit([player], partial(self._lift_ended_ban, player))
        return await self._announce(player)

    def _lift_ended_ban(self, player: str, connection: Connection) -> None:
        ended = update(table).filter_by(id=player).where(table.c.banned_until <= self._clock.now())
        connection.execute(ended.values(banned_until=None))

    async def _announce(self, player: str) -> int | None:
        """Gives when a ban ends. It goes round again after a change, so no older run ever wins."""
        done = None
        while (account := await self._players.read(player)) and account != done:
            for effect in self.effects:
                await effect(account)
            await self._notices.post(player)
            done = account
        return account.ban_ends if account else None
