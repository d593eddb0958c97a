"""The best runs of Rush, for each day and for all time."""

from functools import partial

from sqlalchemy import Connection, func, select

from _livemines_core.calendar import day_of
from _livemines_core.protocol.puzzles import GetRushRanking, RushRanking, RushRow
from _livemines_core.puzzles.rush import Run

from .._archive.database import Database
from .._archive.rows import Put, put_rows
from .._archive.schema.puzzles import rush_bests
from .._messaging.handlers import handles
from .._messaging.visitor import Visitor
from .._players.store import PlayerStore
from .._redis.clock import Clock

ALL_TIME = "all"
_ROWS = 20


class RushRankings:
    def __init__(self, database: Database, players: PlayerStore, clock: Clock) -> None:
        self._database = database
        self._players = players
        self._clock = clock

    @handles(GetRushRanking, slow=True)
    async def ranking(self, visitor: Visitor, request: GetRushRanking) -> RushRanking:
        viewer, now = visitor.player.id, self._clock.now()
        period = day_of(now) if request.period == "day" else ALL_TIME
        found = await self._database.reading(partial(_places, period=period, viewer=viewer))
        people = await self._players.people([player for _, player, _ in found])
        rows = [
            RushRow(rank=rank, player=person, score=score)
            for (rank, _, score), person in zip(found, people, strict=True)
        ]
        you = next((row for row in rows if row.player.id == viewer), None)
        return RushRanking(period=request.period, rows=rows[:_ROWS], you=you)


def keep_if_best(connection: Connection, player: str, run: Run, now: int) -> None:
    for period in day_of(run.started_at), ALL_TIME:
        key = {"player": player, "period": period}
        if run.score > (connection.scalar(select(rush_bests.c.score).filter_by(**key)) or 0):
            put_rows(connection, [Put(rush_bests, key | {"score": run.score, "at": now})])


def _places(connection: Connection, period: str, viewer: str) -> list[tuple[int, str, int]]:
    """The rank, player and score of the best few, and then the viewer's if it is not among them."""
    best = rush_bests.c
    ranked = select(best.player, best.score).where(best.period == period)
    top = connection.execute(ranked.order_by(best.score.desc(), best.at).limit(_ROWS)).all()
    scores = [score for _, score in top]
    places = [(scores.index(score) + 1, player, score) for player, score in top]
    own = connection.execute(ranked.where(best.player == viewer)).first()
    if own and own not in top:
        ahead = ranked.where(best.score > own.score).with_only_columns(func.count(best.player))
        places.append((connection.execute(ahead).scalar_one() + 1, viewer, own.score))
    return places
