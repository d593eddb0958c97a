"""After an unban: ranking the wins that were refused because their player was barred."""

from _livemines_core.protocol.rankings import PastGame
from _livemines_core.refusal import if_found
from _livemines_core.result import result_of
from _livemines_core.text import Text

from .._games.logs import GameLogs
from .._games.reader import read_log
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .history import LONGEST, History
from .results import BARRED, Results

_GONE = Text("unranked.was_barred", "The player was banned when this game ended.")
_WAIT_MS = 500


class Reinstating:
    def __init__(
        self, results: Results, history: History, players: PlayerStore, logs: GameLogs, clock: Clock
    ) -> None:
        self._results = results
        self._history = history
        self._players = players
        self._logs = logs
        self._clock = clock

    async def run(self, player: str) -> int | None:
        """A job."""
        account = await self._players.read(player)
        if account is None or account.banned:
            return None
        _, wins = await self._history.page(player, 0, LONGEST, own=True, status="won", ranked=False)
        # By the English, since an entry of format 1 has no key.
        done = [await self._rank(player, past) for past in wins if past.unranked == str(BARRED)]
        return None if all(done) else self._clock.now() + _WAIT_MS

    async def _rank(self, player: str, past: PastGame) -> bool:
        """False if the rankings have yet to hear of the unban."""
        if not (log := await if_found(read_log(self._logs, past.game))):
            past.unranked, past.unranked_phrase = str(_GONE), _GONE.phrase()
            await self._history.amend(player, past, public=False)
            return True
        await self._results.rank_again(log.game, result := result_of(log.game))
        return result.unranked != str(BARRED)
