"""The races that anyone may join."""

import asyncio
from collections.abc import Collection

from _livemines_core.calendar import DAY_MS
from _livemines_core.protocol.races import OpenRace
from _livemines_core.race import Race
from _livemines_core.sorts import flags_of

from .._players.store import PlayerStore
from .._redis.caller import Caller
from .._redis.clock import Clock
from .._redis.keys import central
from .store import RaceStore

_KEY = central("open-races")
_SCHEDULED_KEY = central("scheduled-races")
_LONGEST = 20
_MOST_SCHEDULED = 5


class OpenRaces:
    def __init__(
        self, caller: Caller, store: RaceStore, players: PlayerStore, clock: Clock
    ) -> None:
        self._caller = caller
        self._store = store
        self._players = players
        self._clock = clock

    async def update(self, race: Race, connected: Collection[str]) -> None:
        """For whoever changed the race. An operator's events have a list that nobody can crowd."""
        if not race.listed or race.is_match or race.round > 1 or race.status == "running":
            return
        key, now = _SCHEDULED_KEY if race.hostless else _KEY, self._clock.now()
        if _is_open(race, connected):
            at = race.begins_at if race.hostless else now
            await self._caller.run(
                ("ZADD", key, at, race.id), ("ZREMRANGEBYSCORE", key, 0, now - DAY_MS)
            )
        else:
            await self._caller.run(("ZREM", key, race.id))

    async def read(self) -> list[OpenRace]:
        now = self._clock.now()
        scheduled, latest = await self._caller.run(
            ("ZRANGEBYSCORE", _SCHEDULED_KEY, now, "+inf", "LIMIT", 0, _MOST_SCHEDULED),
            ("ZREVRANGE", _KEY, 0, _LONGEST - 1),
        )
        found = await asyncio.gather(*(self._describe(it.decode()) for it in scheduled + latest))
        return [race for race in found if race]

    async def _describe(self, identifier: str) -> OpenRace | None:
        race = await self._store.read(identifier)
        if race is None or not _is_open(race, await self._store.connected(race)):
            return None
        now = self._clock.now()
        host = race.host(now)
        return OpenRace(
            race=race.id,
            level=race.next_level,
            **flags_of(race.sort),
            host=(await self._players.people([host]))[0].name if host else "",
            seats=len(race.seats),
            name=race.name,
            rounds=race.rounds,
            starts_in_ms=max(0, race.begins_at - now) if race.begins_at else None,
        )


def _is_open(race: Race, connected: Collection[str]) -> bool:
    attended = bool(connected) or race.hostless
    return race.status == "lobby" and attended and len(race.seats) < race.most_seats
