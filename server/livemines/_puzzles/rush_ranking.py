"""The best runs of Rush, for each day and for all time. Banned players are in neither."""

from functools import partial

from sqlalchemy import Connection, func, select

from _livemines_core.calendar import day_of
from _livemines_core.protocol.base import Person
from _livemines_core.protocol.puzzles import GetRushRanking, RushRanking, RushRow
from _livemines_core.puzzles.rush import Run

from .._archive.database import Database
from .._archive.rows import Put, put_rows
from .._archive.schema.players import players
from .._archive.schema.puzzles import rush_bests
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._redis.clock import Clock

ALL_TIME = "all"
_ROWS = 20


class RushRankings:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    @handles(GetRushRanking, slow=True)
    async def ranking(self, visitor: Visitor, request: GetRushRanking) -> RushRanking:
        viewer, now = visitor.player.id, self._clock.now()
        period = day_of(now) if request.period == "day" else ALL_TIME
        read = partial(_rows, period=period, bots=request.bots, viewer=viewer)
        rows = await self._database.reading(read)
        you = next((row for row in rows if row.player.id == viewer), None)
        return RushRanking(period=request.period, rows=rows[:_ROWS], you=you)


def keep_if_best(connection: Connection, player: str, run: Run, now: int) -> None:
    for period in day_of(run.started_at), ALL_TIME:
        key = {"player": player, "period": period}
        if run.score > (connection.scalar(select(rush_bests.c.score).filter_by(**key)) or 0):
            put_rows(connection, [Put(rush_bests, key | {"score": run.score, "at": now})])


def _rows(connection: Connection, period: str, bots: bool, viewer: str) -> list[RushRow]:
    """The best few, and then the viewer if they are not among them."""
    best = rush_bests.c
    ranked = (
        select(players.c.id, players.c.name, players.c.face, best.score)
        .join_from(rush_bests, players, players.c.id == best.player)
        .where(best.period == period, players.c.bot == bots, players.c.banned_until.is_(None))
    )
    found = list(connection.execute(ranked.order_by(best.score.desc(), best.at).limit(_ROWS)))
    scores = [row.score for row in found]
    ranks = [scores.index(score) + 1 for score in scores]
    own = connection.execute(ranked.where(best.player == viewer)).first()
    if own and own not in found:
        ahead = ranked.where(best.score > own.score).with_only_columns(func.count())
        found.append(own)
        ranks.append(connection.execute(ahead).scalar_one() + 1)
    return [
        RushRow(
            rank=rank,
            player=Person(id=row.id, name=row.name, bot=bots, face=row.face),
            score=row.score,
        )
        for rank, row in zip(ranks, found, strict=True)
    ]
