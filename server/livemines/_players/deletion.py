"""Deleting a player, with everything that is kept about them."""

import asyncio
from collections.abc import Callable
from functools import cache, partial

from _livemines_core.protocol.base import Done
from _livemines_core.protocol.players import DeletePlayer

from .._archive.rows import deleted_among
from .._archive.schema.players import deleting
from .._games.logs import GameLogs, read_header
from .._jobs.runner import JobRunner
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .holders import Holdings
from .notices import Notices
from .player_table import remove
from .store import PlayerStore
from .wiping import queue_wipe

DELETE = "delete_player"
_DELETED_AT_ONCE = 100
_LISTED_AT_ONCE = 500


class Deletion:
    def __init__(
        self,
        players: PlayerStore,
        notices: Notices,
        logs: GameLogs,
        holdings: Holdings,
        jobs: JobRunner,
    ) -> None:
        self._players = players
        self._notices = notices
        self._logs = logs
        self._holdings = holdings
        self._jobs = jobs
        jobs.register(DELETE, self._delete, at_once=4)

    @handles(DeletePlayer)
    async def delete_player(self, visitor: Visitor, request: DeletePlayer) -> None:
        answer = cache(partial(visitor.tell, Done(), request.ref))
        await self.delete(visitor.player.id, before_sign_out=answer)
        answer()

    async def delete(self, player: str, before_sign_out: Callable[[], None] = lambda: None) -> None:
        """Once the first step is stored, the queue sees to the rest."""
        await self._jobs.queue.claim_for_now(job := self._jobs.queue.lease(DELETE, player))
        await self._players.database.writing(partial(remove, player=player), exclusive=True)
        await self._jobs.run(job, partial(self._erase, before_sign_out=before_sign_out))

    async def _delete(self, player: str) -> None:
        """The job is queued before the first step, which may never have been stored."""
        is_deleted = partial(deleted_among, players=[player])
        if await self._players.database.writing(is_deleted, exclusive=True):
            await self._erase(player)

    async def _erase(self, player: str, before_sign_out: Callable[[], None] = lambda: None) -> None:
        await self._players.forget(player)
        (person,) = await self._players.people([player])
        games, last = await self._holdings.recent_games(person), ""
        database = self._players.database
        while ended := await self._holdings.history.after(player, last, _LISTED_AT_ONCE):
            games += (past.game for past in ended)
            last = games[-1]
        for first in range(0, len(games), _DELETED_AT_ONCE):
            some = games[first : first + _DELETED_AT_ONCE]
            await asyncio.gather(*(self._delete_game(game, player) for game in some))
        for holder in self._holdings.holders:
            await holder.erase(person)
        await self._players.forget_games(player)
        await self._players.addresses.forget(player)
        await database.erase(player)
        await database.delete(deleting, deleting.c.player == player)
        await queue_wipe(self._jobs.queue)
        before_sign_out()
        await self._notices.post(player)

    async def _delete_game(self, game: str, player: str) -> None:
        """A co-op game is also the others'. It stays, and shows a deleted player."""
        records = await self._logs.read_recent(game, last=0)
        if records and not read_header(game, records).rules.shared:
            await self._logs.delete(game)
        for attachment in self._holdings.attachments:
            await attachment.erase(game, player)
