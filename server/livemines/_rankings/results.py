"""What follows from a game's end: its rank at once, and its row in the database soon after."""

from functools import partial

from _livemines_core.game import Game
from _livemines_core.protocol.games import Result
from _livemines_core.text import Text
from _livemines_core.totals import Totals

from .._archive.grouping import Grouped
from .._jobs.runner import JobRunner
from .._players.store import PlayerStore
from .._redis.clock import Clock
from .offers import offers_of_totals, offers_of_wins
from .outbox import STORE_RESULTS, Outbox
from .result_rows import REMOVED, ResultRow, note_lateness, rows_of
from .result_table import Kind, store_results
from .store import RankingStore

_BARRED = Text("unranked.barred", "The player is barred from the leaderboards.")
_REFUSED = {"barred": _BARRED, "removed": REMOVED}
_AT_ONCE = 256  # Their rows share one transaction.
_MOST_EACH = 50  # After an outage, so that a transaction stays short.


class Results:
    """An `EndingEffect`."""

    def __init__(
        self,
        rankings: RankingStore,
        outbox: Outbox,
        players: PlayerStore,
        jobs: JobRunner,
        clock: Clock,
    ) -> None:
        self._rankings = rankings
        self._outbox = outbox
        self._players = players
        self._clock = clock
        self._writes = Grouped(self._write)
        jobs.register(STORE_RESULTS, self._store, _AT_ONCE)

    async def record(self, game: Game, result: Result) -> None:
        note_lateness(game, result)
        for row in (rows := rows_of(game, result)):
            await self._outbox.post(row)
        if rows[0].ranked and (offers := offers_of_wins(rows, self._clock.now())):
            placing = await self._rankings.offer(rows[0].player, offers)
            if placing.refused:
                result.unrank(_REFUSED[placing.refused])
            else:
                result.rank, result.previous_rank = placing.rank, placing.previous_rank
                result.personal_best = placing.holds_place

    async def describe(self, game: Game, result: Result) -> None:
        note_lateness(game, result)
        header, rows = game.facts.header, rows_of(game, result)
        if not (rows[0].ranked and (offers := offers_of_wins(rows, self._clock.now()))):
            return
        if refused := await self._rankings.refusal(header.owner, header.id):
            result.unrank(_REFUSED[refused])
        elif own := (await self._rankings.page(offers[0].ranking, header.owner)).own:
            result.rank = result.previous_rank = own.rank
            result.personal_best = own.entries[0].game == header.id

    async def _store(self, player: str) -> int | None:
        waiting = await self._outbox.waiting(player)
        if not (members := sorted(waiting, key=lambda it: waiting[it].started_at)[:_MOST_EACH]):
            return None
        await self._players.save_newcomer(player)
        rows = [waiting[member] for member in members]
        totals = await self._writes.add(rows)
        for row in {(row.level, row.sort): row for row in rows}.values():
            if (kind := Kind(player, row.level, row.sort)) in totals:
                offers = offers_of_totals(*kind, totals[kind], bot=row.bot)
                await self._rankings.offer(player, offers)
        await self._outbox.done(player, members)
        return self._clock.now() if len(waiting) > len(members) else None

    async def _write(self, group: list[list[ResultRow]]) -> dict[Kind, Totals]:
        rows = [row for rows in group for row in rows]
        return await self._players.database.writing(partial(store_results, rows=rows))
