"""An ended game as public data."""

from .._games.reader import Log, build_replay
from .._players.store import PlayerStore
from .._rankings.results import REMOVED
from .._rankings.store import RankingStore
from .models import EndedGame


async def ended_game(log: Log, players: PlayerStore, rankings: RankingStore) -> EndedGame:
    """The caller has checked that a stranger may see the board."""
    replay = await build_replay(log, await players.people(log.game.facts.players))
    assert replay
    if await rankings.is_removed(replay.game):
        replay.result.unrank(REMOVED)
    fields = {name: getattr(replay, name) for name in EndedGame.model_fields}
    return EndedGame.model_construct(**fields)
