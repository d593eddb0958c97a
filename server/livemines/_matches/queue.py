"""The seekers in Redis, and the match that each player was last given. This is a stored format.

All of it is in the central slot, so that a pairing takes both players out of the queue in one step.
"""

import json
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel

from _livemines_core.calendar import DAY_MS
from _livemines_core.levels import LEVELS, RankedLevel
from _livemines_core.pairing import VOIDS_REMEMBERED_MS, Seeker
from _livemines_core.protocol.base import Person

from .._redis.caller import Caller, Check, Command
from .._redis.keys import central

_SEEKER = central("seeker")
_ASKED_AT_ONCE = 1000  # Lua unpacks no more than 8,000 values.


class Match(BaseModel):
    """All that is needed to make its race, which any node may then do."""

    race: str
    level: RankedLevel
    players: list[str]
    listed: bool
    at: int
    rated: bool = False
    bot_pace: float | None = None  # The last player is a house bot.
    ladder_bot: str | None = None


class Pool(NamedTuple):
    """Those who may be paired with each other."""

    who: Literal["people", "bots"]
    level: RankedLevel

    @property
    def name(self) -> str:
        return f"{self.who}:{self.level}"

    @property
    def key(self) -> str:
        return central(f"seekers:{self.name}")


POOLS = {
    pool.name: pool for level in LEVELS for pool in (Pool("people", level), Pool("bots", level))
}


def pool_of(player: Person, level: RankedLevel) -> Pool:
    return Pool("bots" if player.bot else "people", level)


def seeker_channel(player: str) -> str:
    """A node listens here while it holds the player's search, so a node that dies is noticed."""
    return f"{_SEEKER}:{player}"


def count_channel(pool: Pool) -> str:
    return central(f"seekers:{pool.who}")


class Standing(NamedTuple):
    """Where a player is, at one moment."""

    match: Match | None
    race: str | None  # The last race other than a match that counted down with them in it.
    entries: dict[Pool, bytes]  # At most one.
    checks: list[Check]  # That all this still holds.


def entry_of(seeker: Seeker) -> bytes:
    return json.dumps(seeker).encode()


def _match_key(player: str) -> str:
    return central(f"match-of:{player}")


def _race_key(player: str) -> str:
    return central(f"race-of:{player}")


def _voids_key(player: str) -> str:
    return central(f"voids:{player}")


def _leaving(player: str, pools: Iterable[Pool]) -> list[Command]:
    """Whoever holds the player's search is told, and looks at what became of it."""
    commands: list[Command] = [("SPUBLISH", seeker_channel(player), "")]
    for pool in pools:
        commands += [("HDEL", pool.key, player), ("SPUBLISH", count_channel(pool), "")]
    return commands


def _holds(pool: Pool, seeker: Seeker) -> Check:
    return ("HGET", pool.key, seeker.player), entry_of(seeker)


def giving(match: Match, player: str, pools: Iterable[Pool]) -> list[Command]:
    """Commands that give a player a match in place of their search."""
    storing = "SET", _match_key(player), match.model_dump_json(), "PX", DAY_MS
    return [storing, *_leaving(player, pools)]


class SeekerQueue:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    async def standing(self, player: Person) -> Standing:
        pools = [pool_of(player, level) for level in LEVELS]
        readings: list[Command] = [("GET", _match_key(player.id)), ("GET", _race_key(player.id))]
        readings += [("HGET", pool.key, player.id) for pool in pools]
        match, race, *entries = found = await self._caller.run(*readings)
        return Standing(
            Match.model_validate_json(match) if match else None,
            race.decode() if race else None,
            {pool: entry for pool, entry in zip(pools, entries, strict=True) if entry},
            list(zip(readings, found, strict=True)),
        )

    async def enter(self, pool: Pool, seeker: Seeker, seen: Standing) -> bool:
        """In place of any other search of the player's. False if `seen` is out of date."""
        return await self._caller.run_if(
            seen.checks,
            *_leaving(seeker.player, seen.entries),
            ("HSET", pool.key, seeker.player, entry_of(seeker)),
            ("SPUBLISH", count_channel(pool), ""),
        )

    async def leave(self, pool: Pool, seeker: Seeker) -> None:
        await self._caller.run_if(
            [_holds(pool, seeker)], *_leaving(seeker.player, [pool]), even_when_full=True
        )

    async def pair(self, pool: Pool, seekers: Sequence[Seeker], match: Match) -> bool:
        """False, and no change, if either is no longer waiting."""
        commands = (it for seeker in seekers for it in giving(match, seeker.player, [pool]))
        return await self._caller.run_if([_holds(pool, seeker) for seeker in seekers], *commands)

    async def note_race(self, race: str, players: Sequence[str]) -> None:
        """Take a race's players out of the queue. Each search then looks at why."""
        commands: list[Command] = []
        for player in players:
            commands += [("SET", _race_key(player), race, "PX", DAY_MS), *_leaving(player, [])]
        for pool in POOLS.values():
            commands += [("HDEL", pool.key, *players), ("SPUBLISH", count_channel(pool), "")]
        await self._caller.run(*commands)

    async def seekers(self, pool: Pool) -> list[Seeker]:
        return [Seeker(*json.loads(entry)) for entry in await self._caller.get("HVALS", pool.key)]

    async def connected(self, players: Sequence[str]) -> set[str]:
        found: set[str] = set()
        for first in range(0, len(players), _ASKED_AT_ONCE):
            asked = players[first : first + _ASKED_AT_ONCE]
            found.update(map(bytes.decode, await self._caller.call("listened", [_SEEKER], asked)))
        return found

    async def counts(self, player: Person) -> dict[RankedLevel, int]:
        counts = await self._caller.run(*(("HLEN", pool_of(player, it).key) for it in LEVELS))
        return dict(zip(LEVELS, counts, strict=True))

    async def note_void(self, player: str, at: int) -> None:
        key = _voids_key(player)
        await self._caller.run(
            ("ZADD", key, at, str(at)),
            ("ZREMRANGEBYSCORE", key, 0, at - VOIDS_REMEMBERED_MS),
            ("PEXPIRE", key, VOIDS_REMEMBERED_MS),
        )

    async def voids(self, player: str) -> list[int]:
        return list(map(int, await self._caller.get("ZRANGE", _voids_key(player), 0, -1)))

    async def forget(self, player: str) -> None:
        await self._caller.run(
            ("DEL", _match_key(player)),
            ("DEL", _race_key(player)),
            ("DEL", _voids_key(player)),
            *(("HDEL", pool.key, player) for pool in POOLS.values()),
        )
