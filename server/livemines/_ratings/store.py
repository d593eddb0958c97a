"""Ratings, and each match's change to them, in the database."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, func, select, tuple_

from _livemines_core.calendar import DAY_MS, end_of_day
from _livemines_core.levels import RankedLevel
from _livemines_core.protocol.base import Person
from _livemines_core.race import RATED_PER_DAY
from _livemines_core.rating import NO_EVIDENCE, Evidence, Skill, rate

from .._archive.rows import Put, put_rows
from .._archive.schema.results import rating_changes as changes
from .._archive.schema.results import ratings
from .._players.player_table import BANNED, load
from .._players.store import PlayerStore


class Ratings(NamedTuple):
    levels: dict[str, Skill]

    def at(self, level: RankedLevel) -> Skill:
        return self.levels.get(level) or Skill()


class Receipt(NamedTuple):
    changes: dict[str, int]  # By player. Empty if the pair had used up its day's matches.


class RankingPage(NamedTuple):
    total: int
    skills: dict[str, Skill]  # By player, the best first.


def rating_row(player: str, level: str, skill: Skill, *, bot: bool) -> dict[str, Any]:
    pool = None if skill.provisional else _pool(bot)
    return {
        "player": player,
        "level": level,
        "skill": skill.model_dump(),
        "pool": pool,
        "mu": skill.mu,
    }


class RatingStore:
    def __init__(self, players: PlayerStore) -> None:
        self._players = players
        self._database = players.database

    async def read(self, player: str) -> Ratings:
        """From the cached account, so that a search for a match does without the database."""
        account = await self._players.read(player)
        return Ratings(account.skills if account else {})

    async def changes(
        self, player: str, level: RankedLevel, most: int | None
    ) -> Sequence[Row[Any]]:
        """The latest, oldest first."""
        latest = select(changes).filter_by(player=player, level=level)
        return (await self._database.read(latest.order_by(changes.c.number.desc()).limit(most)))[
            ::-1
        ]

    async def page(self, bots: bool, level: RankedLevel, offset: int, limit: int) -> RankingPage:
        ranked = _ranked(bots, level)
        best = (
            ranked.order_by(ratings.c.mu.desc(), ratings.c.player.desc())
            .offset(offset)
            .limit(limit)
        )

        def read(connection: Connection) -> RankingPage:
            total = connection.execute(ranked.with_only_columns(func.count())).scalar_one()
            return RankingPage(
                total, {it.player: Skill(**it.skill) for it in connection.execute(best)}
            )

        return await self._database.reading(read)

    async def ranked_skills(self, bots: bool, level: RankedLevel, most: int) -> list[Skill]:
        """Those of the ranked players, or of a sample of them, since ids are random."""
        sample = _ranked(bots, level).order_by(ratings.c.player).limit(most)
        return [Skill(**row.skill) for row in await self._database.read(sample)]

    async def rank(self, player: Person, level: RankedLevel) -> int | None:
        ranked = _ranked(player.bot, level)

        def read(connection: Connection) -> int | None:
            if not (own := connection.execute(ranked.filter_by(player=player.id)).first()):
                return None
            as_good = ranked.where(tuple_(ratings.c.mu, ratings.c.player) >= (own.mu, player.id))
            return connection.execute(as_good.with_only_columns(func.count())).scalar_one()

        return await self._database.reading(read)

    async def rated_left(self, one: str, other: str, at: int) -> int:
        """How many more of the pair's matches on that day would be rated."""
        if self._database.refuses_writes():
            return RATED_PER_DAY  # The limit holds when the match is counted.
        return await self._database.reading(partial(_rated_left, one=one, other=other, at=at))

    async def count_match(
        self,
        match: str,
        level: RankedLevel,
        at: int,
        players: list[Person],
        *,
        tie: bool,
        evidence: Evidence = NO_EVIDENCE,
    ) -> Receipt:
        """Rate a match that the first of its two players won, once however often this runs."""
        ids = [player.id for player in players]

        def count(connection: Connection) -> Receipt:
            counted = select(changes).filter_by(match=match, refund=False)
            if row := connection.execute(counted.where(changes.c.player.in_(ids))).first():
                return Receipt({row.player: row.change, row.opponent: row.opponent_change})
            if min(_rated_left(connection, one, other, at) for one, other in (ids, ids[::-1])) <= 0:
                return Receipt({})
            accounts = load(connection, ids)
            before = [
                Ratings(accounts[it].skills if it in accounts else {}).at(level) for it in ids
            ]
            after = rate(*before, tie=tie, evidence=evidence)
            gains = {
                it: new.rating - old.rating for it, old, new in zip(ids, before, after, strict=True)
            }
            for player, opponent, skill in zip(players, ids[::-1], after, strict=True):
                change = {"match": match, "at": at, "refund": False, "change": gains[player.id]}
                change |= {"opponent": opponent, "opponent_change": gains[opponent]}
                _store(connection, player, level, skill, change)
            return Receipt(gains)

        return await self._players.change(ids, count)

    async def refund_victims(self, cheat: str, now: int) -> dict[str, int]:
        """Give back what each opponent lost to a player, once however often this runs.

        Gives how much this call returned to whom.
        """
        returned: Counter[str] = Counter()
        wins = select(changes).filter_by(player=cheat).where(changes.c.opponent_change < 0)
        for won in await self._database.read(wins):
            if await self._players.change([won.opponent], partial(_refund, won=won, now=now)):
                returned[won.opponent] -= won.opponent_change
        return returned


def _pool(bots: bool) -> str:
    return "bots" if bots else "people"


def _ranked(bots: bool, level: str) -> Select[Any]:
    ranked = select(ratings).select_from(ratings).filter_by(pool=_pool(bots), level=level)
    return ranked.where(ratings.c.player.not_in(BANNED))


def _rated_left(connection: Connection, one: str, other: str, at: int) -> int:
    played = (
        select(func.count())
        .select_from(changes)
        .filter_by(player=one, opponent=other, refund=False)
    )
    that_day = changes.c.at.between(end_of_day(at) - DAY_MS, end_of_day(at) - 1)
    return RATED_PER_DAY - connection.execute(played.where(that_day)).scalar_one()


def _refund(connection: Connection, won: Row[Any], now: int) -> bool:
    victim, points = load(connection, [won.opponent]).get(won.opponent), -won.opponent_change
    refunded = select(changes).filter_by(player=won.opponent, match=won.match, refund=True)
    if not victim or won.level not in victim.skills or connection.execute(refunded).first():
        return False
    skill = victim.skills[won.level]
    change = {"match": won.match, "at": now, "refund": True, "change": points}
    change |= {"opponent": won.player, "opponent_change": 0}
    _store(
        connection,
        victim.person,
        won.level,
        skill.model_copy(update={"mu": skill.mu + points}),
        change,
    )
    return True


def _store(
    connection: Connection, player: Person, level: str, skill: Skill, change: dict[str, Any]
) -> None:
    whose = {"player": player.id, "level": level}
    last = connection.scalar(select(func.max(changes.c.number)).filter_by(**whose))
    change |= whose | {"number": (last or 0) + 1, "rating": skill.rating}
    rating = rating_row(player.id, level, skill, bot=player.bot)
    put_rows(connection, [Put(ratings, rating), Put(changes, change)])
