"""Ended games, read back from their logs."""

import asyncio

from _livemines_core.events import unpack_event
from _livemines_core.protocol.replies import Replay
from _livemines_core.protocol.requests import GetReplay
from _livemines_core.refusal import Refusal
from _livemines_core.replay import Retelling

from .._store.logs import read_header
from .._store.store import Store
from .races import Races
from .results import REMOVED
from .secrecy import check_visible
from .tables import Tables
from .visitor import Visitor

_SLICE = 100


async def read_game(store: Store, game: str) -> Retelling:
    """A game from its log, whoever may or may not see it."""
    records = await store.logs.read(game)
    retelling = Retelling(read_header(game, records))
    for first in range(1, len(records), _SLICE):
        retelling.extend(map(unpack_event, records[first : first + _SLICE]))
        await asyncio.sleep(0)
    return retelling


class Replays:
    def __init__(self, store: Store, tables: Tables, races: Races) -> None:
        self._store = store
        self._tables = tables
        self._races = races

    async def replay(self, visitor: Visitor, request: GetReplay) -> Replay:
        return await self.finish(await self.retell(visitor.player.id, request.game))

    async def retell(self, viewer: str, game: str) -> Retelling:
        """A game that the viewer may see, ended or not."""
        retelling = await read_game(self._store, game)
        if retelling.game.facts.sealed and await self._races.release_if_over(retelling.game):
            retelling = await read_game(self._store, game)
        await check_visible(self._store, self._tables, retelling.game, viewer)
        return retelling

    async def finish(self, retelling: Retelling) -> Replay:
        game = retelling.game
        replay = retelling.replay(await self._store.players.people(game.facts.players))
        if replay is None:
            what = "race" if game.facts.sealed else "game"
            raise Refusal("forbidden", f"There is no replay until the {what} has ended.")
        if await self._store.rankings.is_removed(replay.game):
            replay.result.unranked = REMOVED
        return replay
