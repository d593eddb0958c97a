"""What waits for a moderator: reports, and top results that look like a program's."""

from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import product
from typing import NamedTuple

from _livemines_core.events import unpack_event
from _livemines_core.game import Game
from _livemines_core.levels import LEVELS
from _livemines_core.pointer import Sample
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.moderation import Case, Sign, Win
from _livemines_core.protocol.rankings import GetLeaderboard, Row
from _livemines_core.refusal import Refusal, if_found
from _livemines_core.result import result_of
from _livemines_core.sorts import SORTS, flags_of
from _livemines_core.suspicion import signs_of_a_program
from _livemines_core.text import Text

from .._cache import Cache
from .._games.logs import GameLogs
from .._games.reader import read_log
from .._jobs.solver_pool import Pool
from .._players.store import PlayerStore
from .._rankings.reader import RankingReader
from .reports import Reports

_MOST_SHOWN = 50
_MISSING = Text("suspicion.missing", "its game is missing")
_UNJUDGED = Text("suspicion.unjudged", "it was too costly to analyse")


class Suspect(NamedTuple):
    ranking: str
    row: Row
    win: Win

    @property
    def case(self) -> Case:
        return Case(player=Person(id=self.row.player, name=self.row.name, bot=False), win=self.win)


class CaseFinder:
    def __init__(
        self,
        players: PlayerStore,
        logs: GameLogs,
        rankings: RankingReader,
        reports: Reports,
        path_of: Callable[[Game, str], Awaitable[list[Sample]]],
        pool: Pool,
    ) -> None:
        self._players = players
        self._logs = logs
        self._rankings = rankings
        self._reports = reports
        self._path_of = path_of
        self._pool = pool
        # Not for long: the end of a pointer's path arrives after its game's.
        self._wins: Cache[Win] = Cache(2000, seconds=600)

    async def reported(self) -> list[Case]:
        """The most reported first."""
        reports = await self._reports.all()
        names = {(it.player, it.about): it.name for it in reversed(reports)}
        counts, cases = Counter((it.player, it.about) for it in reports), []
        clubs = {it.about for it in reports if it.kind == "club"}
        for (player, about), count in counts.most_common(_MOST_SHOWN):
            game, club = ("", about) if about in clubs else (about, None)
            win = await self._win(game) if game else None
            if (account := await self._players.read(player)) and (win or not game):
                case = Case(player=account.person, reports=count, win=win, banned=account.banned)
                case.reported_name, case.club = names[player, about], club
                cases.append(case)
        return cases

    async def suspects(self, top: int = 20) -> list[Suspect]:
        """People's top results that look most like a program's, the worst first."""
        found: dict[str, Suspect] = {}
        for period, sort, level in product(("all", "week"), SORTS, LEVELS):
            query = {"level": level, "period": period, "limit": top, **flags_of(sort)}
            request = GetLeaderboard.model_validate({"type": "leaderboard", **query})
            kind = level if sort == "classic" else f"{level} {sort}"
            ranking = f"{kind}, {'all time' if period == 'all' else 'week'}"
            for row in (await self._rankings.read("", request, sees_all=True)).reply.rows:
                if (
                    row.game
                    and row.game not in found
                    and not await self._reports.is_cleared(row.game)
                ):
                    win = await self._win(row.game) or Win(
                        game=row.game,
                        level=level,
                        time_ms=row.time_ms,
                        ranked=False,
                        signs=[_sign(_MISSING)],
                    )
                    found[row.game] = Suspect(ranking, row, win)
        suspects = (suspect for suspect in found.values() if suspect.win.signs)
        return sorted(suspects, key=lambda suspect: (-len(suspect.win.signs), suspect.row.rank))

    async def _win(self, game: str) -> Win | None:
        return await if_found(self._wins.get(game, partial(self._judge, game)))

    async def _judge(self, identifier: str) -> Win:
        game, records = await read_log(self._logs, identifier)
        header, result = game.facts.header, result_of(game)
        events, path = list(map(unpack_event, records[1:])), await self._path_of(game, header.owner)
        try:
            signs = await self._pool.run(signs_of_a_program, header, events, path)
        except Refusal as refusal:
            if refusal.retry_ms:  # The pool is busy.
                raise
            signs = [_UNJUDGED]
        return Win(
            game=identifier,
            level=header.level,
            time_ms=result.elapsed_ms,
            ranked=not result.unranked,
            signs=list(map(_sign, signs)),
        )


def _sign(text: Text) -> Sign:
    return Sign(text=str(text), text_phrase=text.phrase())
