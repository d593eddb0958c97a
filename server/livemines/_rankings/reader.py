"""Reading pages of one ranking."""

from typing import NamedTuple

from _livemines_core.protocol.rankings import GetLeaderboard, Leaderboard

from .._players.store import PlayerStore
from .._redis.clock import Clock
from .periods import ranking_key
from .rows import best_time, row_of
from .store import RankingKey, RankingStore


class Reading(NamedTuple):
    reply: Leaderboard
    member: bytes | None  # The viewer's row, as it is stored.


class RankingReader:
    def __init__(self, rankings: RankingStore, players: PlayerStore, clock: Clock) -> None:
        self._rankings = rankings
        self._players = players
        self._clock = clock

    def key_of(self, request: GetLeaderboard) -> RankingKey:
        choices = request.model_dump(include={"bots", "no_guess", "no_flag"})
        return ranking_key(request.period, self._clock.now(), **choices)

    async def read(self, viewer: str, request: GetLeaderboard) -> Reading:
        chosen = self.key_of(request)
        page = await self._rankings.page(
            chosen, request.level, viewer, request.offset, request.limit, request.around_me
        )
        standings = [*page.standings, page.own] if page.own else page.standings
        people = await self._players.people(standing.entries[0].player for standing in standings)
        secret = request.period == "daily"
        rows = [row_of(s, who.name, secret) for s, who in zip(standings, people, strict=True)]
        reply = Leaderboard(
            level=request.level,
            bots=chosen.bots,
            no_guess=chosen.no_guess,
            no_flag=chosen.no_flag,
            period=request.period,
            total=page.total,
            offset=page.offset,
            rows=rows[: len(page.standings)],
            you=rows[-1] if page.own else None,
            best=[best_time(entry, secret_board=secret) for entry in page.own_best],
        )
        return Reading(reply, page.own.member if page.own else None)

    async def ranks(self, request: GetLeaderboard, members: list[bytes]) -> list[int]:
        return await self._rankings.ranks(self.key_of(request), request.level, members)
