"""A race in Redis: its record, the runs of its round, its finished rounds, and who is connected.

The record shares the slot of the race's jobs, so a change and the job for it are one step.
"""

import asyncio
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from weakref import WeakValueDictionary

from _livemines_core.calendar import DAY_MS
from _livemines_core.race import Race, Timing
from _livemines_core.race_scoring import Round, Run
from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._archive.documents import ArchivedDocuments
from .._jobs.queue import enqueue
from .._redis.caller import Command
from .._redis.client import Redis
from .._redis.keys import spread

ADVANCE = "race"
REPORT = "race_rounds"
PROGRESS = b"progress"  # The message on a race's channel when only its runs have changed.


def race_key(race: str) -> str:
    return spread("race", race)


def presence_channel(race: str, player: str) -> str:
    """A node listens here while it holds the player, so Redis forgets a node that dies."""
    return f"{race_key(race)}:{player}"


def _runs_key(race: str) -> str:
    return spread("race-runs", race)


def _unreported_key(race: str) -> str:
    return spread("race-unreported", race)


def no_such_race(race: str) -> Refusal:
    text = Text("races.missing", "There is no race '{race}'. It may have expired.", race=race)
    return Refusal("not_found", text)


class RaceStore:
    def __init__(self, redis: Redis, races: ArchivedDocuments, rounds: ArchivedDocuments) -> None:
        self.timing = Timing()  # For a race that has none of its own yet.
        self._caller = redis.caller
        self._clock = redis.clock
        self._retention = redis.retention
        self._races = races
        self._rounds = rounds
        self._editing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def create(self, race: Race) -> bool:
        """Store a race, unless its id is taken. Gives whether it was stored."""
        advancing = enqueue(ADVANCE, race.id, self._clock.now())
        return await self._replace(self._timed(race), b"", advancing)

    async def read(self, identifier: str, *, archived: bool = False) -> Race | None:
        read = self._races.read_through if archived else self._races.read
        stored = await read(identifier)
        return self._timed(Race.model_validate_json(stored)) if stored else None

    async def change(
        self, identifier: str, edit: Callable[[Race], object], *, advance: bool = True
    ) -> Race:
        """Edit the race, starting over whenever another node was quicker.

        If `edit` gives a `Round`, that is stored in the same step. An archived race returns
        to Redis, as for a rematch.
        """
        # One edit at a time on a node, or a room that joins at once would retry quadratically.
        async with self._editing.setdefault(identifier, asyncio.Lock()):
            while True:
                seen = await self._races.read(identifier)
                if not (stored := seen or await self._races.read_through(identifier)):
                    raise no_such_race(identifier)
                outcome = edit(race := self._timed(Race.model_validate_json(stored)))
                commands: list[Command] = []
                if isinstance(outcome, Round):
                    commands += self._add_round(outcome)
                if advance:
                    commands += enqueue(ADVANCE, identifier, self._clock.now())
                if await self._replace(race, seen, commands):
                    return race

    async def advance_at(self, identifier: str, due: int) -> None:
        await self._caller.run(*enqueue(ADVANCE, identifier, due))

    async def connected(self, race: Race) -> set[str]:
        players = [seat.player for seat in race.racers if seat.pace is None]
        players += [race.hosted_by] if race.hosted_by else []
        if not players:
            return set()
        found = await self._caller.call("listened", [race_key(race.id)], players)
        return {player.decode() for player in found}

    async def read_with_runs(self, identifier: str) -> tuple[Race | None, dict[str, Run]]:
        """The race, and at the same moment the latest that it has heard of each game."""
        stored, flat = await self._caller.run(
            ("GET", race_key(identifier)), ("HGETALL", _runs_key(identifier))
        )
        # An ended run has a field of its own, so that progress which comes late cannot undo it.
        fields = sorted(zip(flat[::2], flat[1::2], strict=True))
        runs = {game.decode().rstrip("!"): Run(*json.loads(run)) for game, run in fields}
        return self._timed(Race.model_validate_json(stored)) if stored else None, runs

    async def note_runs(self, race: str, runs: Mapping[str, Run]) -> None:
        """By game. This is a copy: whatever is missing from it is read from the game's log."""
        key, fields = _runs_key(race), []
        for game, run in runs.items():
            fields += [game + "!" * run.ended, json.dumps(run)]
        commands: list[Command] = [
            ("HSET", key, *fields),
            ("PEXPIRE", key, DAY_MS),
            ("SPUBLISH", race_key(race), PROGRESS),
        ]
        if any(run.ended for run in runs.values()):
            commands += enqueue(ADVANCE, race, self._clock.now())
        await self._caller.run(*commands)

    async def forget_runs(self, race: str, games: Iterable[str]) -> None:
        if fields := [game + end for game in games for end in ("", "!")]:
            await self._caller.run(("HDEL", _runs_key(race), *fields))

    async def round(self, race: str, started_at: int) -> Round | None:
        for stored in await self._caller.get("LRANGE", _unreported_key(race), 0, -1):
            finished = Round.model_validate_json(stored)
            if finished.started_at == started_at and finished.complete:
                return finished
        stored = await self._rounds.read_through(f"{race}:{started_at}")
        return Round.model_validate_json(stored) if stored else None

    async def keep_round(self, finished: Round) -> None:
        """Give a round its own document. That is in another slot, so it takes a second step."""
        if finished.complete:
            document = finished.model_dump_json(exclude_none=True).encode()
            await self._rounds.replace(f"{finished.race}:{finished.started_at}", b"", document)

    async def first_unreported(self, race: str) -> bytes | None:
        stored: bytes = await self._caller.get("LINDEX", _unreported_key(race), 0)
        return stored or None

    async def mark_reported(self, race: str, stored: bytes) -> None:
        await self._caller.run(("LREM", _unreported_key(race), 1, stored))

    def _timed(self, race: Race) -> Race:
        if "timing" not in race.model_fields_set:
            race.timing = self.timing
        if "clock_steps" not in race.model_fields_set:
            race.clock_steps = self._clock.steps
        race.follow_clock(self._clock.steps)
        return race

    def _add_round(self, finished: Round) -> list[Command]:
        race, stored = finished.race, finished.model_dump_json(exclude_none=True)
        return [
            ("RPUSH", _unreported_key(race), stored),
            *enqueue(REPORT, race, finished.ended_at),
        ]

    async def _replace(self, race: Race, seen: bytes, commands: Sequence[Command]) -> bool:
        if (document := race.model_dump_json().encode()) == seen:
            return True
        draft_ms = 0
        if race.status != "finished" or race.begins_at is not None:
            waits_ms = max(0, (race.begins_at or 0) - self._clock.now())
            draft_ms = self._retention.unfinished_ms + waits_ms
        stored = await self._races.replace(race.id, seen, document, *commands, draft_ms=draft_ms)
        return stored == document
