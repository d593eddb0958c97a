"""Reading pages of one ranking."""

from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import select

from _livemines_core.protocol.rankings import GetLeaderboard, Leaderboard
from _livemines_core.refusal import Refusal
from _livemines_core.sorts import flags_of
from _livemines_core.text import Text

from .._archive.errors import ArchiveUnavailable
from .._archive.schema.results import results
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .history import History
from .measures import OF_TOTALS
from .ranking import Entry, Ranking, term_of
from .rows import OWN_BEST, best_time, row_of
from .store import RankingStore, Standing


class Reading(NamedTuple):
    reply: Leaderboard
    own: Standing | None
    is_private: bool  # Its rows show games that a stranger's would not.


def _check(request: GetLeaderboard) -> None:
    by, measure = request.by, OF_TOTALS.get(request.by)
    if by != "time" and (request.level == "combined" or request.period == "daily"):
        text = Text("rankings.only_time", "The combined and daily rankings go by time alone.")
    elif measure and (request.period != "all" or request.no_flag):
        text = Text("rankings.of_all_time", "`{by}` counts all games, of all time.", by=by)
    elif measure and measure.only_bots and not request.bots:
        text = Text("rankings.only_bots", "Only bots are ranked by `{by}`.", by=by)
    else:
        return
    raise Refusal("bad_message", text)


class RankingReader:
    def __init__(
        self, rankings: RankingStore, history: History, players: PlayerStore, clock: Clock
    ) -> None:
        self._rankings = rankings
        self._history = history
        self._players = players
        self._clock = clock

    def ranking_of(self, request: GetLeaderboard) -> Ranking:
        _check(request)
        sort = "no-guess" if request.period == "daily" else request.sort
        term = term_of(request.period, self._clock.now())
        return Ranking(request.by, request.level, sort, request.bots, request.no_flag, term)

    async def read(
        self, viewer: str, request: GetLeaderboard, *, sees_all: bool = False
    ) -> Reading:
        ranking = self.ranking_of(request)
        page = await self._rankings.page(
            ranking, viewer, request.offset, request.limit, request.around_me
        )
        standings = [*page.standings, page.own] if page.own else page.standings
        people = await self._players.people(standing.entries[0].player for standing in standings)
        unlisted = {it.player for each in page.standings for it in each.entries if not it.listed}
        if viewer and unlisted and (account := await self._players.read(viewer)):
            sees_all = account.moderator
        secret = request.period == "daily"
        rows = [
            row_of(it, ranking.by, who, insider=sees_all or who.id == viewer, secret_board=secret)
            for it, who in zip(standings, people, strict=True)
        ]
        best = await self._own_best(ranking, page.own) if page.own else []
        reply = Leaderboard(
            **request.model_dump(include={"level", "by", "bots", "no_flag", "period"}),
            **flags_of(ranking.sort),
            total=page.total,
            offset=page.offset,
            rows=rows[: len(page.standings)],
            you=rows[-1] if page.own else None,
            best=[best_time(entry, insider=True, secret_board=secret) for entry in best],
        )
        return Reading(reply, page.own, sees_all or viewer in unlisted)

    async def ranks(self, request: GetLeaderboard, members: list[bytes]) -> list[int]:
        return await self._rankings.ranks(self.ranking_of(request), members)

    async def _own_best(self, ranking: Ranking, own: Standing) -> list[Entry]:
        """The viewer's best times. With the database down, only the one that Redis has."""
        if ranking.by != "time" or ranking.level == "combined":
            return []
        if ranking.term.period == "daily" or self._history.database.refuses_writes():
            return own.entries
        player = own.entries[0].player
        query = select(*results.c[Entry._fields]).filter_by(
            player=player, ranked=True, mode="solo", level=ranking.level, sort=ranking.sort
        )
        query = query.where(results.c.ended_at >= ranking.term.start)
        query = query.where(results.c.no_flag) if ranking.no_flag else query
        with suppress(ArchiveUnavailable):
            fastest = query.order_by(results.c.time_ms, results.c.ended_at).limit(OWN_BEST)
            return list(map(Entry.of, await self._history.read(player, fastest)))
        return own.entries
