"""The leaderboards in Redis. They are an index of the database, and can be rebuilt from it."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple, get_args

from _livemines_core.levels import LEVELS
from _livemines_core.protocol.rankings import By, Period

from .._redis.client import Redis
from .._redis.keys import central
from .measures import OF_TOTALS
from .offers import Offer
from .ranking import ALL_TIME, Entry, Ranking, term_of

_BARRED, _REMOVED = central("ranks:barred"), central("ranks:removed")


class Standing(NamedTuple):
    rank: int
    score: float
    entries: list[Entry]  # One, or in the combined ranking one for each level.
    member: bytes


class Page(NamedTuple):
    total: int
    offset: int
    standings: list[Standing]
    own: Standing | None


class Placing(NamedTuple):
    refused: str  # "barred", "removed" or nothing.
    previous_rank: int | None
    rank: int | None
    holds_place: bool


class RankingStore:
    def __init__(self, redis: Redis) -> None:
        self._caller = redis.caller
        self._clock = redis.clock

    async def offer(self, player: str, offers: list[Offer], *, announce: bool = False) -> Placing:
        """Gives how the first did. A win takes a row only if it is better, so a repeat is safe.

        With `announce`, viewers read even the rows that stay again, as for a new name.
        """
        keys, arguments = [_BARRED, _REMOVED], []
        for ranking, member, score, parts in _with_combined(offers):
            term, name = ranking.term, ranking.name
            keys += term.prefix + name, term.entries_key(player)
            replaces = bool(parts) or ranking.by in OF_TOTALS
            channel = term.channel_prefix + name
            arguments.append((name, channel, term.expires_at, member, score, replaces, parts))
        why, before, after, holds = await self._caller.call(
            "offer_rows", keys, player, arguments, announce
        )
        return Placing(why.decode(), before or None, after or None, holds)

    async def bar(self, player: str) -> None:
        """Take a player's rows away, and refuse new ones."""
        await self._caller.run(("SADD", _BARRED, player), even_when_full=True)
        await self._drop(player, [""])

    async def admit(self, player: str, removed: Collection[str]) -> None:
        """Let a player be ranked, but for the games that were removed."""
        await self._caller.run(
            ("SREM", _BARRED, player),
            *(("SADD", _REMOVED, game) for game in removed),
            even_when_full=True,
        )
        if removed:
            await self._drop(player, removed)

    async def is_removed(self, game: str) -> bool:
        return bool(await self._caller.get("SISMEMBER", _REMOVED, game))

    async def refusal(self, player: str, game: str) -> str:
        """Why a win may not be ranked: "barred", "removed" or nothing."""
        barred, removed = await self._caller.run(
            ("SISMEMBER", _BARRED, player), ("SISMEMBER", _REMOVED, game)
        )
        return "barred" if barred else "removed" if removed else ""

    async def page(
        self, ranking: Ranking, viewer: str, offset: int = 0, limit: int = 1, centred: bool = False
    ) -> Page:
        keys = ranking.key, ranking.term.entries_key(viewer)
        total, offset, rows, rank, own = await self._caller.call(
            "ranking_page", keys, ranking.name, offset, limit, centred
        )
        pairs = enumerate(zip(rows[::2], rows[1::2], strict=True), offset + 1)
        standings = [_standing(place, *row) for place, row in pairs]
        return Page(total, offset, standings, _standing(rank, *own) if rank else None)

    async def ranks(self, ranking: Ranking, members: list[bytes]) -> list[int]:
        """Where each of these rows is now, or 0."""
        ranks: list[int] = await self._caller.call("ranks", [ranking.key], members)
        return ranks

    async def held_by(self, player: str, game: str, rankings: list[Ranking]) -> list[By]:
        """The measures of those all-time rankings in which this game has the player's row."""
        names = (ranking.name for ranking in rankings)
        members = await self._caller.get("HMGET", ALL_TIME.entries_key(player), *names)
        pairs = zip(rankings, members, strict=True)
        return [ranking.by for ranking, it in pairs if it and Entry.read(it).game == game]

    async def _drop(self, player: str, games: Collection[str]) -> None:
        """The rows that name any of the games. An empty id is in every row."""
        for term in (term_of(period, self._clock.now()) for period in get_args(Period)):
            flat = await self._caller.get("HGETALL", key := term.entries_key(player))
            rows = zip(flat[::2], flat[1::2], strict=True)
            if gone := [row for row in rows if any(it.encode() in row[1] for it in games)]:
                keys = key, *(term.prefix + name.decode() for name, _ in gone)
                await self._caller.call("drop_rows", keys, player, term.channel_prefix, gone)


def _with_combined(offers: list[Offer]) -> Iterator[tuple[Ranking, Any, str, list[str]]]:
    """Each offer's member and score, and then the sums of times that they may change."""
    for ranking, score, entry in offers:
        yield ranking, entry.member() if entry else False, repr(score), []
    for ranking in {it._replace(level="combined") for it, _, _ in offers if it.by == "time"}:
        yield ranking, False, "", [ranking._replace(level=level).name for level in LEVELS]


def _standing(rank: int, member: bytes, score: bytes) -> Standing:
    _, *parts = member.split(b"|")
    return Standing(rank, float(score), list(map(Entry.read, parts or [member])), member)
