"""Everything that is kept about a player: handing it over, and deleting it."""

import asyncio

from _livemines_core import view
from _livemines_core.levels import LEVELS
from _livemines_core.protocol.base import Done, Person
from _livemines_core.protocol.games import GameState
from _livemines_core.protocol.players import DeletePlayer, Export, ExportPage
from _livemines_core.protocol.replays import Replay
from _livemines_core.refusal import Refusal

from .._games.logs import read_header
from .._messaging.visitor import Visitor
from .._rankings.history import LONGEST
from .._rankings.periods import rankings_of_player
from .._rankings.profiles import read_account, read_profile
from .._redis.store import Store
from .._replays.replays import read_game

_PAGE_GAMES = 200
_PAGE_EVENTS = 4000
_DELETED_AT_ONCE = 100


class PersonalData:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def export(self, visitor: Visitor, request: Export) -> ExportPage:
        person, page, events = visitor.player, ExportPage(games=[]), 0
        if request.after is None:
            page.profile = await read_profile(self._store, person.id, 0, LONGEST)
        games = [game for game in await self._games_of(person) if game > (request.after or "")]
        for read, game in enumerate(games, 1):
            if exported := await self._export_game(person.id, game):
                page.games.append(exported)
                events += len(exported.moves) if isinstance(exported, Replay) else 0
                events += exported.width * exported.height // 5
            if read < len(games) and (read == _PAGE_GAMES or events > _PAGE_EVENTS):
                page.next = game
                break
        return page

    async def delete_player(self, visitor: Visitor, request: DeletePlayer) -> Done:
        """The account goes last, so that a deletion that was cut short can be asked for again."""
        store, person = self._store, visitor.player
        account, games = await read_account(store, person.id), await self._games_of(person)
        for first in range(0, len(games), _DELETED_AT_ONCE):
            await asyncio.gather(*map(self._delete_game, games[first : first + _DELETED_AT_ONCE]))
        await store.rankings.forget(rankings_of_player(person.bot, store.clock.now()), person.id)
        await store.history.delete(person.id)
        await store.players.delete(account)
        await store.notices.post(person.id)
        return Done()

    async def _games_of(self, person: Person) -> list[str]:
        store = self._store
        pages = await asyncio.gather(
            *(
                store.rankings.page(ranking, level, person.id, 0, 1, False)
                for ranking in rankings_of_player(person.bot, store.clock.now())
                for level in LEVELS
            )
        )
        kept_for_good = (entry.game for page in pages for entry in page.own_best)
        return sorted({*await store.players.games(person.id), *kept_for_good})

    async def _export_game(self, player: str, identifier: str) -> Replay | GameState | None:
        try:
            builder = await read_game(self._store, identifier)
        except Refusal as refusal:
            if refusal.code == "not_found":
                return None
            raise
        game = builder.game
        people = await self._store.players.people(game.facts.players)
        seat, now = game.seat_of(player), self._store.clock.now()
        return builder.replay(people) or view.state(game, seat, now, people, None)

    async def _delete_game(self, game: str) -> None:
        """A co-op game is also the others'. It stays, and shows a deleted player."""
        records = await self._store.logs.read(game, last=0)
        if records and read_header(game, records).mode != "coop":
            await self._store.logs.delete(game)
