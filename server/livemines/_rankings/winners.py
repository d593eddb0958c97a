"""Past winners. Who is barred or removed is asked at each reading, so the next best moves up."""

import asyncio
from functools import partial

from _livemines_core.calendar import DAY_MS, day_of
from _livemines_core.career import records_among
from _livemines_core.game import Game
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.careers import GetWinners, Podium, Span, Winners
from _livemines_core.protocol.games import Result
from _livemines_core.protocol.rankings import Row

from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.personal_data import DataHolder
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .contenders import Contenders, Series
from .periods import ranking_key
from .results import entry_of
from .rows import best_time
from .store import Entry, RankingStore

_PAGE, _PODIUM = 12, 3
_NEAR_THE_RECORD = 10
# An upgrade runs old endings again. Further back than this most games had expired, and the
# fastest of those left need not have won.
_LATEST_MS = 30 * DAY_MS


class PastWinners(DataHolder):
    """An `EndingEffect`, which comes after the ranking."""

    def __init__(
        self, contenders: Contenders, rankings: RankingStore, players: PlayerStore, clock: Clock
    ) -> None:
        self._contenders = contenders
        self._rankings = rankings
        self._players = players
        self._clock = clock

    async def record(self, game: Game, result: Result) -> None:
        header = game.facts.header
        if game.status != "won" or result.unranked or header.bot:
            return
        spans: list[Span] = ["daily"] if header.day else ["day", "week"]
        if not header.day and result.personal_best and 0 < (result.rank or 0) <= _NEAR_THE_RECORD:
            spans.append("all")
        for span in spans:
            series = Series(span, header.level, header.no_guess)
            if span == "all" or series.start(game.at) > self._clock.now() - _LATEST_MS:
                await self._contenders.add(series, entry_of(game, result))

    @handles(GetWinners, slow=True)
    async def winners(self, visitor: Visitor, request: GetWinners) -> Winners:
        series = Series(request.span, request.level, request.no_guess)
        read = self._records if request.span == "all" else self._periods
        found = list((await read(series, request.before or 2**53)).items())
        page = found[:_PAGE]
        podiums = [await self._podium(at, entries) for at, entries in page if entries]
        return Winners(podiums=podiums, next=page[-1][0] if len(found) > _PAGE else None)

    async def erase(self, person: Person) -> None:
        await self._contenders.forget(person.id)

    async def _periods(self, series: Series, before: int) -> dict[int, list[Entry]]:
        before = min(before, series.start(self._clock.now()))
        periods = await self._contenders.read(series, before, _PAGE + 1)
        eligible = await self._rankings.eligible([e for each in periods.values() for e in each])
        return {start: [e for e in each if e in eligible] for start, each in periods.items()}

    async def _records(self, series: Series, before: int) -> dict[int, list[Entry]]:
        entries = (await self._contenders.read(series, 1, 1)).get(0, [])
        # The leaders' best times add records from before an upgrade, or that a removal uncovered.
        ranking = ranking_key("all", 0, bots=False, no_guess=series.no_guess)
        page = partial(self._rankings.page, ranking, series.level)
        leaders = (await page("", limit=_NEAR_THE_RECORD)).standings
        for own in await asyncio.gather(*(page(it.entries[0].player) for it in leaders)):
            entries += own.own_best
        eligible = sorted(await self._rankings.eligible(entries), key=lambda e: (e.ended_at, e))
        records = [entry for entry in records_among(eligible) if entry.ended_at < before]
        return {entry.ended_at: [entry] for entry in reversed(records)}

    async def _podium(self, at: int, entries: list[Entry]) -> Podium:
        each_best = sorted({entry.player: entry for entry in reversed(entries)}.values())[:_PODIUM]
        people = await self._players.people(entry.player for entry in each_best)
        rows = [
            Row(rank=rank, player=person.id, name=person.name, **dict(best_time(entry)))
            for rank, (entry, person) in enumerate(zip(each_best, people, strict=True), 1)
        ]
        return Podium(day=day_of(at), rows=rows)
