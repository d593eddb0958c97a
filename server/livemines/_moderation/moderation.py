"""What the operator can do about players and results."""

from itertools import product
from typing import NamedTuple

from _livemines_core.levels import LEVELS
from _livemines_core.protocol.rankings import GetLeaderboard, Row
from _livemines_core.refusal import Refusal
from _livemines_core.result import result_of
from _livemines_core.suspicion import signs_of_a_program
from _livemines_core.text import Text

from .._games.logs import GameLogs
from .._games.reader import build_replay, read_log
from .._players.account_changes import AccountChanges
from .._players.name_claims import find_by_name
from .._players.store import Account, PlayerStore
from .._rankings.history import History, totals_name
from .._rankings.periods import rankings_of_win
from .._rankings.reader import RankingReader
from .._rankings.results import Results, entry_of
from .._rankings.store import RankingStore
from .._redis.clock import Clock

_FEW_GAMES = 5


class Suspect(NamedTuple):
    ranking: str
    row: Row
    signs: list[str]


class Moderation:
    def __init__(
        self,
        players: PlayerStore,
        changes: AccountChanges,
        logs: GameLogs,
        rankings: RankingStore,
        history: History,
        reader: RankingReader,
        results: Results,
        clock: Clock,
    ) -> None:
        self._players = players
        self._changes = changes
        self._logs = logs
        self._rankings = rankings
        self._history = history
        self._reader = reader
        self._results = results
        self._clock = clock

    async def find(self, who: str) -> Account:
        """A player by id, by name or a look-alike of it, or by the id of one of their games."""
        players = self._players
        player = who if await players.read(who) else await find_by_name(players, who)
        if player is None and await self._logs.read(who, last=0):
            player = (await read_log(self._logs, who)).game.facts.header.owner
        if player is None or (account := await players.read(player)) is None:
            raise Refusal(
                "not_found",
                Text(
                    "moderation.no_player", "No player has the id, name or game '{who}'.", who=who
                ),
            )
        return account

    async def rename(self, account: Account, wished: str) -> str:
        return await self._changes.rename(account.person.id, wished)

    async def set_banned(self, account: Account, banned: bool) -> None:
        await self._changes.set_banned(account.person.id, banned)

    async def remove_result(self, identifier: str) -> None:
        game = (await read_log(self._logs, identifier)).game
        if game.status != "won" or (result := result_of(game)).unranked:
            raise Refusal(
                "not_found",
                Text(
                    "moderation.not_ranked", "Game '{game}' is not a ranked win.", game=identifier
                ),
            )
        rankings = rankings_of_win(game, self._clock.now())
        await self._rankings.remove(rankings, game.facts.header.level, entry_of(game, result))
        await self._logs.let_expire(identifier)
        await self._results.note_removal(game, result)

    async def suspects(self, top: int) -> list[Suspect]:
        """People's top results that look most like a program's, the worst first."""
        found: dict[str, Suspect] = {}
        for period, no_guess, level in product(("all", "week"), (False, True), LEVELS):
            query = {"level": level, "no_guess": no_guess, "period": period, "limit": top}
            request = GetLeaderboard.model_validate({"type": "leaderboard", **query})
            ranking = (
                f"{level}{' no-guess' * no_guess}, {'all time' if period == 'all' else 'week'}"
            )
            for row in (await self._reader.read("", request)).reply.rows:
                if row.game not in found:
                    signs = await self._signs(row, totals_name(level, no_guess))
                    found[row.game] = Suspect(ranking, row, signs)
        suspects = (suspect for suspect in found.values() if suspect.signs)
        return sorted(suspects, key=lambda suspect: (-len(suspect.signs), suspect.row.rank))

    async def _signs(self, row: Row, totals: str) -> list[str]:
        if not await self._logs.read(row.game, last=0):
            return ["its game is missing"]
        replay = await build_replay(await read_log(self._logs, row.game), [])
        signs = signs_of_a_program(replay) if replay else []
        played = (await self._history.totals(row.player))[f"{totals}:played"]
        # Being new is no sign by itself: on a young server everyone is.
        if signs and played < _FEW_GAMES:
            signs.append(f"games ended at this level: only {played}")
        return signs
