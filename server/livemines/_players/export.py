"""Handing a player all that is kept about them, a page at a time."""

from _livemines_core.protocol.base import Person
from _livemines_core.protocol.players import Export, ExportPage
from _livemines_core.refusal import Refusal

from .._games.logs import GameLogs
from .._games.reader import facts_of
from .._jobs.solver_pool import Pool
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock
from .holders import Holdings
from .store import PlayerStore
from .work import StoredGame, encode_page

_PAGE_GAMES = 20
_PAGE_MOVES = 4000
_CELLS_PER_MOVE = 5  # As the size of a page goes.


class Exports:
    def __init__(
        self, players: PlayerStore, logs: GameLogs, holdings: Holdings, pool: Pool, clock: Clock
    ) -> None:
        self._players = players
        self._logs = logs
        self._holdings = holdings
        self._pool = pool
        self._clock = clock

    @handles(Export, slow=True)
    async def export(self, visitor: Visitor, request: Export) -> None:
        person, page, after = visitor.player, ExportPage(games=[]), request.after or ""
        if request.after is None:
            page.first_visit = (await self._players.require(person.id)).created_at
            for holder in self._holdings.holders:
                await holder.export(person, page)
        ended = await self._holdings.history.after(person.id, after, _PAGE_GAMES + 1)
        known = {*await self._holdings.recent_games(person), *(it.game for it in ended)}
        games = sorted(game for game in known if game > after)
        stored, last = await self._read(person.id, games[:_PAGE_GAMES])
        page.history = [it for it in ended if it.game <= last]
        page.next = last if games and last < games[-1] else None
        # Replaying the games here would take a node's time from its moves.
        frame = await self._pool.run(encode_page, page, stored, person.id, self._clock.now())
        visitor.tell_encoded(frame, request.ref)

    async def _read(self, player: str, games: list[str]) -> tuple[list[StoredGame], str]:
        """As many of the games as fill a page, and the last one that was looked for."""
        attached = [await it.export(games, player) for it in self._holdings.attachments]
        people: dict[tuple[str, ...], list[Person]] = {}
        stored, moves, last = [], 0, ""
        async for last, records in self._logs.read_each(games):
            try:
                facts = facts_of(last, records)
            except Refusal:  # It has expired.
                continue
            if facts.players not in people:
                people[facts.players] = await self._players.people(facts.players)
            additions = [it[last] for it in attached if last in it]
            stored.append(StoredGame(facts.header, records[1:], people[facts.players], additions))
            moves += len(records) + facts.grid.width * facts.grid.height // _CELLS_PER_MOVE
            moves += sum(it.moves for it in additions)
            if moves > _PAGE_MOVES:
                break
        return stored, last
