"""Ended games, read back from their logs."""

import asyncio

from _livemines_core.events import unpack_event
from _livemines_core.protocol.replays import GetReplay, Replay
from _livemines_core.refusal import Refusal
from _livemines_core.replay import ReplayBuilder

from .._games.live_games import LiveGames
from .._games.logs import read_header
from .._games.secrecy import check_visible
from .._messaging.visitor import Visitor
from .._races.races import Races
from .._rankings.results import REMOVED
from .._redis.store import Store

_SLICE = 100


async def read_game(store: Store, game: str) -> ReplayBuilder:
    """A game from its log, whoever may or may not see it."""
    records = await store.logs.read(game)
    builder = ReplayBuilder(read_header(game, records))
    for first in range(1, len(records), _SLICE):
        builder.extend(map(unpack_event, records[first : first + _SLICE]))
        await asyncio.sleep(0)
    return builder


class Replays:
    def __init__(self, store: Store, live_games: LiveGames, races: Races) -> None:
        self._store = store
        self._live_games = live_games
        self._races = races

    async def replay(self, visitor: Visitor, request: GetReplay) -> Replay:
        return await self.finish(await self.retell(visitor.player.id, request.game))

    async def retell(self, viewer: str, game: str) -> ReplayBuilder:
        """A game that the viewer may see, ended or not."""
        builder = await read_game(self._store, game)
        if builder.game.facts.sealed and await self._races.release_if_over(builder.game):
            builder = await read_game(self._store, game)
        await check_visible(self._store, self._live_games, builder.game, viewer)
        return builder

    async def finish(self, builder: ReplayBuilder) -> Replay:
        game = builder.game
        replay = builder.replay(await self._store.players.people(game.facts.players))
        if replay is None:
            what = "race" if game.facts.sealed else "game"
            raise Refusal("forbidden", f"There is no replay until the {what} has ended.")
        if await self._store.rankings.is_removed(replay.game):
            replay.result.unranked = REMOVED
        return replay
