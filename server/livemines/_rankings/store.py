"""The leaderboards.

A ranking key is one choice of people or bots, classic or no-guess, flags and period. It has a
sorted set for each level and one for their sum, with one row per player, and each player's own ten
best at each level. The score is the time. A member starts with when its game ended, to break ties.
"""

import asyncio
from typing import Any, NamedTuple, Self

from _livemines_core.levels import LEVELS

from .._redis.caller import Caller
from .._redis.keys import central

RANKED_BY = (*LEVELS, "combined")
BARRED = central("barred")
_REMOVED = central("removed")
_OWN_BEST = 10


class RankingKey(NamedTuple):
    bots: bool
    no_guess: bool
    no_flag: bool
    period: str
    expires_at: int = 0
    span: str = "all"  # The kind of period, which outlasts midnight.

    def channel(self, level: str) -> str:
        return central(
            f"rankings:{self.bots:d}{self.no_guess:d}{self.no_flag:d}:{self.span}:{level}"
        )

    def keys(self, player: str) -> list[str]:
        prefix = central(
            f"ranking:{'bots' if self.bots else 'people'}"
            f":{'no-guess' if self.no_guess else 'classic'}"
            f":{'no-flag' if self.no_flag else 'any'}:{self.period}"
        )
        shared = [f"{prefix}:{level}" for level in RANKED_BY]
        return [*shared, *(f"{prefix}:{level}:{player}" for level in LEVELS)]


class Entry(NamedTuple):
    time_ms: int
    ended_at: int
    player: str
    game: str
    bbbv: int

    def member(self) -> str:
        return f"{self.ended_at:013} {self.player} {self.game} {self.bbbv}"

    @classmethod
    def read(cls, member: bytes, score: bytes) -> Self:
        ended_at, player, game, bbbv = member.decode().split()
        return cls(int(score), int(ended_at), player, game, int(bbbv))


class Standing(NamedTuple):
    rank: int
    entries: list[Entry]  # One, or in the combined ranking one for each level.
    member: bytes


class Page(NamedTuple):
    total: int
    offset: int
    standings: list[Standing]
    own: Standing | None
    own_best: list[Entry]


class Change(NamedTuple):
    refused: str  # "barred", "removed" or nothing.
    previous_rank: int | None
    rank: int | None
    holds_place: bool
    kept: bool  # Whether the entry is among the player's own best.
    dropped: list[Entry]


class RankingStore:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    async def add(self, rankings: list[RankingKey], level: str, entry: Entry) -> list[Change]:
        """Rank a win. Doing so again changes nothing."""
        replies = await self._change(rankings, entry.player, "add", level, entry)
        return [
            Change(why.decode(), before or None, after or None, holds, kept, _entries(dropped))
            for why, before, after, holds, kept, dropped in replies
        ]

    async def remove(self, rankings: list[RankingKey], level: str, entry: Entry) -> None:
        await self._caller.run(("SADD", _REMOVED, entry.game), even_when_full=True)
        await self._change(rankings, entry.player, "remove", level, entry)

    async def set_barred(self, rankings: list[RankingKey], player: str, barred: bool) -> None:
        """Take a player's rows out of the rankings, or put them back. Their own best times stay."""
        await self._caller.run(("SADD" if barred else "SREM", BARRED, player), even_when_full=True)
        await self._change(rankings, player, "none")

    async def forget(self, rankings: list[RankingKey], player: str) -> None:
        await self._caller.run(("SADD", BARRED, player), even_when_full=True)
        await self._change(rankings, player, "clear")

    async def is_removed(self, game: str) -> bool:
        return bool(await self._caller.get("SISMEMBER", _REMOVED, game))

    async def refusal(self, player: str, game: str) -> str:
        """Why a win may not be ranked: "barred", "removed" or nothing."""
        barred, removed = await self._caller.run(
            ("SISMEMBER", BARRED, player), ("SISMEMBER", _REMOVED, game)
        )
        return "barred" if barred else "removed" if removed else ""

    async def eligible(self, entries: list[Entry]) -> set[Entry]:
        """Those whose player is not barred, and whose game has not been removed."""
        if not entries:
            return set()
        barred, removed = await self._caller.run(
            ("SMISMEMBER", BARRED, *(entry.player for entry in entries)),
            ("SMISMEMBER", _REMOVED, *(entry.game for entry in entries)),
        )
        return {it for it, *out in zip(entries, barred, removed, strict=True) if not any(out)}

    async def holds(self, ranking: RankingKey, level: str, entry: Entry) -> bool:
        own = ranking.keys(entry.player)[len(RANKED_BY) + RANKED_BY.index(level)]
        return bool(await self._caller.get("ZSCORE", own, entry.member()))

    async def page(
        self,
        ranking: RankingKey,
        level: str,
        viewer: str,
        offset: int = 0,
        limit: int = 1,
        centred: bool = False,
    ) -> Page:
        total, offset, rows, rank, own, own_best = await self._caller.call(
            "ranking_page", ranking.keys(viewer), RANKED_BY.index(level) + 1, offset, limit, centred
        )
        pairs = enumerate(zip(rows[::2], rows[1::2], strict=True), offset + 1)
        return Page(
            total,
            offset,
            [_standing(place, *row) for place, row in pairs],
            _standing(rank, *own) if rank else None,
            _entries(own_best),
        )

    async def ranks(self, ranking: RankingKey, level: str, members: list[bytes]) -> list[int]:
        """Where each of these rows is now, or 0."""
        key = ranking.keys("")[RANKED_BY.index(level)]
        ranks: list[int] = await self._caller.call("ranks", [key], members)
        return ranks

    async def _change(
        self,
        rankings: list[RankingKey],
        player: str,
        action: str,
        level: str = RANKED_BY[0],
        entry: Entry | None = None,
    ) -> list[Any]:
        result = (entry.member(), entry.time_ms, entry.game) if entry else ()
        return await asyncio.gather(
            *(
                self._caller.call(
                    "rerank",
                    [*ranking.keys(player), BARRED, _REMOVED, *map(ranking.channel, RANKED_BY)],
                    player,
                    action,
                    RANKED_BY.index(level) + 1,
                    ranking.expires_at,
                    _OWN_BEST,
                    *result,
                )
                for ranking in rankings
            )
        )


def _entries(flat: list[bytes]) -> list[Entry]:
    return [Entry.read(*pair) for pair in zip(flat[::2], flat[1::2], strict=True)]


def _standing(rank: int, member: bytes, score: bytes) -> Standing:
    _, *parts = member.split(b"|")
    return Standing(rank, _entries(parts) if parts else [Entry.read(member, score)], member)
