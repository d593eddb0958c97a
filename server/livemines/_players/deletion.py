"""Everything that is kept about a player: handing it over, and deleting it."""

import asyncio
from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Protocol

from _livemines_core import view
from _livemines_core.game import Game
from _livemines_core.protocol.base import Done, Person
from _livemines_core.protocol.players import DeletePlayer, Export, ExportPage
from _livemines_core.protocol.rankings import PastGame
from _livemines_core.refusal import if_found

from .._archive.rows import deleted_among
from .._archive.schema.players import deleting
from .._games.logs import GameLogs, read_header
from .._games.reader import replayed
from .._jobs.runner import JobRunner
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .notices import Notices
from .player_table import remove
from .store import PlayerStore
from .wiping import queue_wipe

DELETE = "delete_player"
_PAGE_GAMES = 50  # Their results are read in one piece, and moves wait for that.
_PAGE_EVENTS = 4000
_DELETED_AT_ONCE = 100
_LISTED_AT_ONCE = 500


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

    async def export(self, game: Game, player: str, page: ExportPage) -> int:
        """Gives how much that added to the page, counted in moves."""

    async def erase(self, game: str, player: str) -> None: ...


class Results(Protocol):
    async def after(self, player: str, game: str, most: int) -> list[PastGame]:
        """A player's own ended games, in the order of their ids."""


class PersonalData:
    def __init__(
        self,
        players: PlayerStore,
        notices: Notices,
        logs: GameLogs,
        history: Results,
        clock: Clock,
        jobs: JobRunner,
        holders: list[DataHolder],
        attachments: list[GameAttachment],
    ) -> None:
        self._players = players
        self._notices = notices
        self._logs = logs
        self._history = history
        self._clock = clock
        self._holders = holders
        self._attachments = attachments
        self._jobs = jobs
        jobs.register(DELETE, self._delete, at_once=4)

    @handles(Export, slow=True)
    async def export(self, visitor: Visitor, request: Export) -> ExportPage:
        person, page, events = visitor.player, ExportPage(games=[]), 0
        after = request.after or ""
        if request.after is None:
            page.first_visit = (await self._players.require(person.id)).created_at
            for holder in self._holders:
                await holder.export(person, page)
        ended = {it.game: it for it in await self._history.after(person.id, after, _PAGE_GAMES + 1)}
        games = sorted(game for game in {*await self._games_of(person), *ended} if game > after)
        for read, game in enumerate(games, 1):
            events += await self._export_game(person.id, game, page)
            if game in ended:
                page.history.append(ended[game])
            if read < len(games) and (read == _PAGE_GAMES or events > _PAGE_EVENTS):
                page.next = game
                break
        return page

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
        games, database, last = await self._games_of(person), self._players.database, ""
        while ended := await self._history.after(player, last, _LISTED_AT_ONCE):
            games += (past.game for past in ended)
            last = games[-1]
        for first in range(0, len(games), _DELETED_AT_ONCE):
            some = games[first : first + _DELETED_AT_ONCE]
            await asyncio.gather(*(self._delete_game(game, player) for game in some))
        for holder in self._holders:
            await holder.erase(person)
        await self._players.forget_games(player)
        await self._players.addresses.forget(player)
        await database.erase(player)
        await database.delete(deleting, deleting.c.player == player)
        await queue_wipe(self._jobs.queue)
        before_sign_out()
        await self._notices.post(player)

    async def _games_of(self, person: Person) -> list[str]:
        kept = [game for holder in self._holders for game in await holder.games_of(person)]
        return sorted({*await self._players.games(person.id), *kept})

    async def _export_game(self, player: str, identifier: str, page: ExportPage) -> int:
        """Gives how much that added to the page, counted in moves."""
        records = await self._logs.read(identifier)
        if not (builder := await if_found(replayed(identifier, records))):
            return 0
        game = builder.game
        people = await self._players.people(game.facts.players)
        seat, now = game.seat_of(player), self._clock.now()
        replay = builder.replay(people)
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
