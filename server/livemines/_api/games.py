"""An ended game as public data."""

from .._games.reader import Log
from .._players.store import PlayerStore
from .._rankings.store import RankingStore
from .._replays.replays import replay_of
from .models import EndedGame


async def ended_game(log: Log, players: PlayerStore, rankings: RankingStore) -> EndedGame:
    """The caller has checked that a stranger may see the board."""
    replay = await replay_of(log, players, rankings)
    fields = {name: getattr(replay, name) for name in EndedGame.model_fields}
    return EndedGame.model_construct(**fields)
