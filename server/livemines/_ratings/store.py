"""Ratings in Redis. All are in the central slot, so a match changes both of its own in one step."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from _livemines_core.calendar import DAY_MS, day_of
from _livemines_core.levels import LEVELS, RankedLevel
from _livemines_core.protocol.base import Person
from _livemines_core.race import RATED_PER_DAY
from _livemines_core.rating import NO_EVIDENCE, Evidence, Skill, rate

from .._redis.caller import Caller, Check, Command
from .._redis.keys import central

KEPT_CHANGES = 1000  # For each player and level.
RECEIPT_MS = 7 * DAY_MS  # For so long, a match that is reported again is known to have counted.


class Ratings(BaseModel):
    """A player's. This is a stored format, like the next two."""

    model_config = ConfigDict(extra="allow")

    bot: bool = False
    banned: bool = False
    levels: dict[RankedLevel, Skill] = {}

    def at(self, level: RankedLevel) -> Skill:
        return self.levels.get(level) or Skill()


class Change(BaseModel):
    match: str
    at: int
    rating: int
    change: int
    opponent: str
    opponent_change: int = 0
    refund: Literal[True] | None = None


class Receipt(BaseModel):
    changes: dict[str, int]  # By player. Empty if the pair had used up its day's matches.


class RankingPage(NamedTuple):
    total: int
    players: list[str]


def _key(player: str) -> str:
    return central(f"ratings:{player}")


def _changes_key(player: str, level: str) -> str:
    return central(f"rating-changes:{level}:{player}")


def _refunds_key(player: str) -> str:
    return central(f"rating-refunds:{player}")


def _ranking_key(bots: bool, level: str) -> str:
    return central(f"rating-ranking:{'bots' if bots else 'people'}:{level}")


def _pair_key(one: str, other: str, at: int) -> str:
    return central(f"rated-pair:{day_of(at)}:{min(one, other)}:{max(one, other)}")


class RatingStore:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    async def read(self, player: str) -> Ratings:
        return (await self._read(player))[0]

    async def changes(self, player: str, level: RankedLevel, most: int) -> list[Change]:
        stored = await self._caller.get("LRANGE", _changes_key(player, level), -most, -1)
        return list(map(Change.model_validate_json, stored))

    async def page(self, bots: bool, level: RankedLevel, offset: int, limit: int) -> RankingPage:
        key = _ranking_key(bots, level)
        total, players = await self._caller.run(
            ("ZCARD", key), ("ZREVRANGE", key, offset, offset + limit - 1)
        )
        return RankingPage(total, [player.decode() for player in players])

    async def ranked_skills(self, bots: bool, level: RankedLevel, most: int) -> list[Skill]:
        """Those of the ranked players, or of a sample of them."""
        players = await self._caller.get("ZRANDMEMBER", _ranking_key(bots, level), most)
        return [(await self.read(player.decode())).at(level) for player in players]

    async def rank(self, player: Person, level: RankedLevel) -> int | None:
        found = await self._caller.get("ZREVRANK", _ranking_key(player.bot, level), player.id)
        return None if found is False else int(found) + 1

    async def rated_left(self, one: str, other: str, at: int) -> int:
        """How many more of the pair's matches on that day would be rated."""
        return RATED_PER_DAY - int(await self._caller.get("GET", _pair_key(one, other, at)))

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
        receipt_key = central(f"rated-match:{match}")
        pair_key = _pair_key(players[0].id, players[1].id, at)
        while True:
            stored, played = await self._caller.run(("GET", receipt_key), ("GET", pair_key))
            if stored:
                return Receipt.model_validate_json(stored)
            checks: list[Check] = [(("GET", receipt_key), False), (("GET", pair_key), played)]
            commands: list[Command] = []
            changes: dict[str, int] = {}
            if int(played) < RATED_PER_DAY:
                read = [await self._read(player.id) for player in players]
                before = [ratings.at(level) for ratings, _ in read]
                after = rate(*before, tie=tie, evidence=evidence)
                changes = {
                    player.id: new.rating - old.rating
                    for player, old, new in zip(players, before, after, strict=True)
                }
                for player, opponent, (ratings, unchanged), skill in zip(
                    players, reversed(players), read, after, strict=True
                ):
                    ratings.bot, ratings.levels[level] = player.bot, skill
                    change = Change(
                        match=match,
                        at=at,
                        rating=skill.rating,
                        change=changes[player.id],
                        opponent=opponent.id,
                        opponent_change=changes[opponent.id],
                    )
                    checks.append(unchanged)
                    commands += _storing(player.id, ratings) + _noting(player.id, level, change)
                commands += [("INCR", pair_key), ("PEXPIRE", pair_key, 2 * DAY_MS)]
            receipt = Receipt(changes=changes)
            commands.append(("SET", receipt_key, receipt.model_dump_json(), "PX", RECEIPT_MS))
            if await self._caller.run_if(checks, *commands):
                return receipt

    async def refund_victims(self, cheat: str, now: int) -> dict[str, int]:
        """Give back what each opponent lost to a player, once however often this runs.

        Gives how much this call returned to whom.
        """
        returned: dict[str, int] = {}
        for level in LEVELS:
            for won in await self.changes(cheat, level, KEPT_CHANGES):
                if won.opponent_change < 0 and await self._refund(cheat, level, won, now):
                    returned[won.opponent] = returned.get(won.opponent, 0) - won.opponent_change
        return returned

    async def set_banned(self, player: Person, banned: bool) -> None:
        """Take the player off the rankings, or put them back."""
        while True:
            ratings, unchanged = await self._read(player.id)
            if ratings.banned == banned:
                return
            ratings.bot, ratings.banned = player.bot, banned
            commands = _storing(player.id, ratings)
            if await self._caller.run_if([unchanged], *commands, even_when_full=True):
                return

    async def delete(self, player: str) -> None:
        keys = [_key(player), _refunds_key(player), *(_changes_key(player, it) for it in LEVELS)]
        rankings = (_ranking_key(bots, level) for bots in (False, True) for level in LEVELS)
        await self._caller.run(
            *(("DEL", key) for key in keys), *(("ZREM", key, player) for key in rankings)
        )

    async def _refund(self, cheat: str, level: RankedLevel, won: Change, now: int) -> bool:
        victim, points, refunds = won.opponent, -won.opponent_change, _refunds_key(won.opponent)
        while not await self._caller.get("SISMEMBER", refunds, won.match):
            ratings, unchanged = await self._read(victim)
            if not (skill := ratings.levels.get(level)):  # They have deleted their player.
                break
            skill = ratings.levels[level] = skill.model_copy(update={"mu": skill.mu + points})
            change = Change(
                match=won.match,
                at=now,
                rating=skill.rating,
                change=points,
                opponent=cheat,
                refund=True,
            )
            if await self._caller.run_if(
                [unchanged, (("SISMEMBER", refunds, won.match), 0)],
                ("SADD", refunds, won.match),
                *_storing(victim, ratings),
                *_noting(victim, level, change),
            ):
                return True
        return False

    async def _read(self, player: str) -> tuple[Ratings, Check]:
        stored = await self._caller.get(*(reading := ("GET", _key(player))))
        return Ratings.model_validate_json(stored or "{}"), (reading, stored)


def _storing(player: str, ratings: Ratings) -> list[Command]:
    commands: list[Command] = [("SET", _key(player), ratings.model_dump_json())]
    for level, skill in ratings.levels.items():
        key, ranked = _ranking_key(ratings.bot, level), not (ratings.banned or skill.provisional)
        commands.append(("ZADD", key, repr(skill.mu), player) if ranked else ("ZREM", key, player))
    return commands


def _noting(player: str, level: RankedLevel, change: Change) -> list[Command]:
    key = _changes_key(player, level)
    return [
        ("RPUSH", key, change.model_dump_json(exclude_none=True)),
        ("LTRIM", key, -KEPT_CHANGES, -1),
    ]
