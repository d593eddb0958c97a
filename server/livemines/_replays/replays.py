"""Replays of ended games."""

from _livemines_core.protocol.replays import GetReplay, Replay

from .._games.reader import Log, build_replay
from .._games.secrecy import Secrecy
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.store import PlayerStore
from .._rankings.result_rows import REMOVED
from .._rankings.store import RankingStore


class Replays:
    def __init__(self, secrecy: Secrecy, players: PlayerStore, rankings: RankingStore) -> None:
        self._secrecy = secrecy
        self._players = players
        self._rankings = rankings

    @handles(GetReplay, slow=True)
    async def replay(self, visitor: Visitor, request: GetReplay) -> Replay:
        log = await self._secrecy.revealed_log(request.game, visitor.player.id)
        return await replay_of(log, self._players, self._rankings)


async def replay_of(log: Log, players: PlayerStore, rankings: RankingStore) -> Replay:
    """The caller has checked that the game is over, and that the viewer may see its board."""
    replay = await build_replay(log, await players.people(log.game.facts.players))
    assert replay
    if await rankings.is_removed(replay.game):
        replay.result.unrank(REMOVED)
    return replay
