"""An operator's recurring events. Their rows are all that it takes to keep them going."""

import asyncio
from contextlib import suppress
from typing import NoReturn

from pydantic import BaseModel
from sqlalchemy import select

from _livemines_core.levels import RankedLevel
from _livemines_core.race import Race
from _livemines_core.refusal import Refusal
from _livemines_core.sorts import flags_of

from .._archive.database import Database
from .._archive.errors import ArchiveUnavailable
from .._archive.rows import Put
from .._archive.schema.races import race_schedules
from .._jobs.queue import JobQueue
from .._redis.caller import Caller
from .._redis.clock import Clock
from .._redis.ids import derived_id
from .._redis.keys import FORMAT
from .invitations import issue_code
from .store import RaceStore

SCHEDULE = "race_schedule"
_PAUSE_MS = 12_000
_LOOK_SECONDS = 10


class Schedule(BaseModel):
    """A row of `race_schedules`."""

    name: str
    made_at: int
    first_at: int
    every_ms: int
    rounds: int
    levels: list[RankedLevel]
    limit_ms: int

    def next_after(self, now: int) -> int:
        return self.first_at + max(0, (now - self.first_at) // self.every_ms + 1) * self.every_ms

    def race_at(self, at: int) -> str:
        return derived_id("event", self.name, str(self.made_at), str(at))


def _call_off_unless_begun(race: Race) -> None:
    if not race.round:
        race.call_off()


class Schedules:
    def __init__(
        self, database: Database, caller: Caller, store: RaceStore, queue: JobQueue, clock: Clock
    ) -> None:
        self._database = database
        self._caller = caller
        self._store = store
        self._queue = queue
        self._clock = clock
        self._known: list[Schedule] = []

    async def all(self) -> list[Schedule]:
        rows = await self._database.read(select(race_schedules).order_by(race_schedules.c.name))
        return [Schedule.model_validate(row, from_attributes=True) for row in rows]

    async def add(self, schedule: Schedule) -> None:
        """This replaces one of the same name."""
        await self.remove(schedule.name)
        await self._database.write(Put(race_schedules, schedule.model_dump()))
        await self._queue.add(SCHEDULE, derived_id("schedule", schedule.name))

    async def remove(self, name: str) -> bool:
        """This also calls off the next event. Gives whether there was such a schedule."""
        schedule = next((it for it in await self.all() if it.name == name), None)
        if schedule:
            await self._database.delete(race_schedules, race_schedules.c.name == name)
            coming = schedule.race_at(schedule.next_after(self._clock.now()))
            if await self._store.read(coming):
                await self._store.change(coming, _call_off_unless_begun)
        return schedule is not None

    async def keep_open_forever(self) -> NoReturn:
        """Every node does this, so it needs nothing to have stayed in Redis."""
        while True:
            with suppress(Refusal):
                await self.open_coming()
            await asyncio.sleep(_LOOK_SECONDS)

    async def open_coming(self, job: str = "") -> None:
        """See that each schedule's next event can be joined. A new one calls for this at once."""
        with suppress(ArchiveUnavailable):  # While the database is down, the last reading holds.
            self._known = await self.all()
        for schedule in self._known:
            await self._open_next(schedule)

    async def _open_next(self, schedule: Schedule) -> None:
        race = schedule.race_at(at := schedule.next_after(self._clock.now()))
        if await self._store.read(race) is None:
            event = Race(
                format=FORMAT,
                id=race,
                code=await issue_code(self._caller, race),
                level=schedule.levels[0],
                **flags_of("no-guess"),
                listed=True,
                open_boards=False,
                seats=[],
                hostless=True,
                begins_at=at,
                pause_ms=_PAUSE_MS,
                **schedule.model_dump(include={"name", "rounds", "levels", "limit_ms"}),
            )
            await self._store.create(event)
