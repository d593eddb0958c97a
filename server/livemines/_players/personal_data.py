"""Everything that is kept about a player: handing it over, and deleting it."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Protocol

from _livemines_core import view
from _livemines_core.game import Game
from _livemines_core.protocol.base import Done, Person
from _livemines_core.protocol.players import DeletePlayer, Export, ExportPage
from _livemines_core.refusal import if_found

from .._games.logs import GameLogs, read_header
from .._games.reader import build_replay, read_log
from .._jobs.runner import JobRunner
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .notices import Notices
from .store import PlayerStore

DELETE = "delete_player"
_PAGE_GAMES = 200
_PAGE_EVENTS = 4000
_DELETED_AT_ONCE = 100


class DataHolder(ABC):
    """A subject that keeps something about players."""

    async def games_of(self, person: Person) -> Iterable[str]:
        """Games of theirs that it keeps in Redis beyond the recent ones."""
        return ()

    async def export(self, person: Person, first_page: ExportPage) -> None:  # noqa: B027
        """Add what the player's games and profile do not show already."""

    @abstractmethod
    async def erase(self, person: Person) -> None:
        """This has to be safe to repeat. Slow work, such as SQL, only queues a job of its own."""


class GameAttachment(Protocol):
    """What a subject keeps about one player beside one game's log."""

    async def export(self, game: Game, player: str, page: ExportPage) -> int:
        """Gives how much that added to the page, counted in moves."""

    async def erase(self, game: str, player: str) -> None: ...


class PersonalData:
    def __init__(
        self,
        players: PlayerStore,
        notices: Notices,
        logs: GameLogs,
        clock: Clock,
        jobs: JobRunner,
        holders: list[DataHolder],
        attachments: list[GameAttachment],
    ) -> None:
        self._players = players
        self._notices = notices
        self._logs = logs
        self._clock = clock
        self._holders = holders
        self._attachments = attachments
        self._jobs = jobs
        jobs.register(DELETE, self._delete, at_once=4)

    @handles(Export, slow=True)
    async def export(self, visitor: Visitor, request: Export) -> ExportPage:
        person, page, events = visitor.player, ExportPage(games=[]), 0
        if request.after is None:
            for holder in self._holders:
                await holder.export(person, page)
        every = {*await self._games_of(person), *await self._logs.archived_games(person.id)}
        games = sorted(game for game in every if game > (request.after or ""))
        for read, game in enumerate(games, 1):
            events += await self._export_game(person.id, game, page)
            if read < len(games) and (read == _PAGE_GAMES or events > _PAGE_EVENTS):
                page.next = game
                break
        return page

    @handles(DeletePlayer)
    async def delete_player(self, visitor: Visitor, request: DeletePlayer) -> None:
        """Once the first step is stored the deletion is certain, so the answer is `done`."""
        job = self._jobs.queue.lease(DELETE, visitor.player.id)
        await self._players.begin_deletion(job.id, job)
        answer = cache(partial(visitor.tell, Done(), request.ref))
        await self._jobs.run(job, partial(self._delete, before_sign_out=answer))
        answer()

    async def _delete(
        self, player: str, before_sign_out: Callable[[], None] = lambda: None
    ) -> None:
        if person := await self._players.being_deleted(player):
            games = await self._games_of(person)
            for first in range(0, len(games), _DELETED_AT_ONCE):
                some = games[first : first + _DELETED_AT_ONCE]
                await asyncio.gather(*(self._delete_game(game, player) for game in some))
            for holder in self._holders:
                await holder.erase(person)
            await self._players.finish_deletion(player)
        before_sign_out()
        await self._notices.post(player)

    async def _games_of(self, person: Person) -> list[str]:
        kept = [game for holder in self._holders for game in await holder.games_of(person)]
        return sorted({*await self._players.games(person.id), *kept})

    async def _export_game(self, player: str, identifier: str, page: ExportPage) -> int:
        """Gives how much that added to the page, counted in moves."""
        if not (log := await if_found(read_log(self._logs, identifier))):
            return 0
        game = log.game
        people = await self._players.people(game.facts.players)
        seat, now = game.seat_of(player), self._clock.now()
        replay = await build_replay(log, people)
        page.games.append(replay or view.state(game, seat, now, people, None))
        attached = [await each.export(game, player, page) for each in self._attachments]
        width, height, _ = game.facts.header.size
        return (len(replay.moves) if replay else 0) + width * height // 5 + sum(attached)

    async def _delete_game(self, game: str, player: str) -> None:
        """A co-op game is also the others'. It stays, and shows a deleted player."""
        records = await self._logs.read_recent(game, last=0)
        if records and not read_header(game, records).rules.shared:
            await self._logs.delete(game)
        for attachment in self._attachments:
            await attachment.erase(game, player)
