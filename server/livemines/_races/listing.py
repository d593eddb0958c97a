"""The races that anyone may join, and those that anyone may watch."""

import asyncio
from collections.abc import Collection

from _livemines_core.calendar import DAY_MS
from _livemines_core.protocol.races import OpenRace, RunningRace
from _livemines_core.race import Race
from _livemines_core.sorts import flags_of

from .._players.store import PlayerStore
from .._redis.caller import Caller, Command
from .._redis.clock import Clock
from .._redis.keys import central
from .store import RaceStore

_KEY = central("open-races")
_SCHEDULED_KEY = central("scheduled-races")
_RUNNING_KEY = central("running-races")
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
        if not race.listed or race.status == "running":
            return
        now, commands = self._clock.now(), list[Command]()
        open_key, open_at = (_SCHEDULED_KEY, race.begins_at) if race.hostless else (_KEY, now)
        for key, at, belongs in (
            (open_key, open_at, _is_open(race, connected)),
            (_RUNNING_KEY, now, _is_running(race)),
        ):
            commands.append(("ZADD", key, at, race.id) if belongs else ("ZREM", key, race.id))
            commands.append(("ZREMRANGEBYSCORE", key, 0, now - DAY_MS))
        await self._caller.run(*commands)

    async def read(self) -> list[OpenRace]:
        now = self._clock.now()
        scheduled, latest = await self._caller.run(
            ("ZRANGEBYSCORE", _SCHEDULED_KEY, now, "+inf", "LIMIT", 0, _MOST_SCHEDULED),
            ("ZREVRANGE", _KEY, 0, _LONGEST - 1),
        )
        found = await asyncio.gather(*(self._describe(it.decode()) for it in scheduled + latest))
        return [race for race in found if race]

    async def running(self) -> list[RunningRace]:
        """The largest first."""
        latest = await self._caller.get("ZREVRANGE", _RUNNING_KEY, 0, _LONGEST - 1)
        found = await asyncio.gather(*(self._store.read(it.decode()) for it in latest))
        races = [race for race in found if race and _is_running(race)]
        races.sort(key=lambda race: -len(race.seats))
        return list(await asyncio.gather(*map(self._describe_running, races)))

    async def _describe_running(self, race: Race) -> RunningRace:
        standings = race.standings()
        return RunningRace(
            race=race.id,
            level=race.level,
            **flags_of(race.sort),
            name=race.name,
            leaders=await self._players.people(sorted(standings, key=standings.__getitem__)[:2]),
            seats=len(race.seats),
            round=race.round,
            rounds=race.rounds,
        )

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
    joinable = not race.is_match and len(race.seats) < race.most_seats
    return race.status == "lobby" and attended and joinable


def _is_running(race: Race) -> bool:
    """The pause between an event's rounds counts, unless the host holds it."""
    return race.under_way or bool(race.round and race.begins_at and not race.held)
