"""An operator's recurring events. A job keeps the next of each open for joining."""

from pydantic import BaseModel, ConfigDict

from _livemines_core.levels import RankedLevel
from _livemines_core.race import Race
from _livemines_core.sorts import flags_of

from .._jobs.queue import JobQueue
from .._redis.caller import Caller
from .._redis.clock import Clock
from .._redis.ids import derived_id
from .._redis.keys import FORMAT, central
from .invitations import issue_code
from .store import RaceStore

SCHEDULE = "race_schedule"
_KEY = central("race-schedules")
_PAUSE_MS = 12_000


class Schedule(BaseModel):
    """This is a stored format."""

    model_config = ConfigDict(extra="allow")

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
    def __init__(self, caller: Caller, store: RaceStore, queue: JobQueue, clock: Clock) -> None:
        self._caller = caller
        self._store = store
        self._queue = queue
        self._clock = clock

    async def all(self) -> list[Schedule]:
        found = map(Schedule.model_validate_json, await self._caller.get("HVALS", _KEY))
        return sorted(found, key=lambda schedule: schedule.name)

    async def add(self, schedule: Schedule) -> None:
        """This replaces one of the same name."""
        await self.remove(schedule.name)
        identifier = derived_id("schedule", schedule.name)
        await self._caller.run(("HSET", _KEY, identifier, schedule.model_dump_json()))
        await self._queue.add(SCHEDULE, identifier)

    async def remove(self, name: str) -> bool:
        """This also calls off the next event. Gives whether there was such a schedule."""
        identifier = derived_id("schedule", name)
        stored, _ = await self._caller.run(("HGET", _KEY, identifier), ("HDEL", _KEY, identifier))
        if stored:
            schedule = Schedule.model_validate_json(stored)
            coming = schedule.race_at(schedule.next_after(self._clock.now()))
            if await self._store.read(coming):
                await self._store.change(coming, _call_off_unless_begun)
        return bool(stored)

    async def open_next(self, identifier: str) -> int | None:
        """The job. It runs again when that event begins."""
        if not (stored := await self._caller.get("HGET", _KEY, identifier)):
            return None
        schedule = Schedule.model_validate_json(stored)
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
        return at
