"""`livemines admin schedule`, `unschedule` and `events`."""

import argparse
from datetime import UTC, datetime

from _livemines_core.calendar import HOUR_MS, minute_of
from _livemines_core.levels import LEVELS
from _livemines_core.protocol.races import LONGEST_NAME, MOST_ROUNDS
from _livemines_core.refusal import Refusal

from .._races.requests import clean_race_name
from .._races.schedules import Schedule, Schedules
from .._web.stores import Stores
from .numbers import between

_NAME = {"name": "the event's name"}
ACTIONS = {
    "schedule": ("Hold a public event again and again. It replaces one of that name.", _NAME),
    "unschedule": ("Stop a recurring event, and call off its next one.", _NAME),
    "events": ("List the recurring events.", {}),
}
_EVERY_HOURS = {"hour": 1, "day": 24, "week": 168}


def add_schedule_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    first = "such as 2027-01-08T18:00, in UTC unless it has an offset"
    add("--first", type=_moment, required=True, metavar="TIME", help=first)
    add("--every", choices=_EVERY_HOURS, default="day", help="(default: day)")
    add("--rounds", type=between(int, 1, MOST_ROUNDS), default=5, metavar="N", help="(default: 5)")
    limit = "the time limit of a round (default: 300)"
    add("--round-seconds", type=between(int, 1, 3600), default=300, metavar="N", help=limit)
    levels = "of each round; the last holds for the rest (default: intermediate)"
    add("--levels", choices=LEVELS, nargs="+", default=["intermediate"], help=levels)


async def act(stores: Stores, arguments: argparse.Namespace) -> str:
    redis, now = stores.redis, stores.clock.now()
    schedules = Schedules(stores.database, redis.caller, stores.races, stores.jobs, redis.clock)
    if arguments.action == "events":
        lines = [_describe(schedule, now) for schedule in await schedules.all()]
        return "\n".join(lines) or "No event is scheduled."
    name = clean_race_name(arguments.name)
    if not name or len(name) > LONGEST_NAME:
        raise Refusal("bad_message", f"An event's name has 1 to {LONGEST_NAME} characters.")
    if arguments.action == "unschedule":
        if not await schedules.remove(name):
            raise Refusal("not_found", f"No event is named {name}. See `livemines admin events`.")
        return f"{name} is no longer held."
    schedule = Schedule(
        name=name,
        made_at=now,
        first_at=arguments.first,
        every_ms=_EVERY_HOURS[arguments.every] * HOUR_MS,
        rounds=arguments.rounds,
        levels=arguments.levels,
        limit_ms=arguments.round_seconds * 1000,
    )
    await schedules.add(schedule)
    return _describe(schedule, now)


def _describe(schedule: Schedule, now: int) -> str:
    at = schedule.next_after(now)
    return (
        f"{schedule.name}: {schedule.rounds} rounds every {schedule.every_ms // HOUR_MS} h, next "
        f"at {minute_of(at)} UTC, at /race/{schedule.race_at(at)}"
    )


def _moment(text: str) -> int:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError("give a date and time, such as 2027-01-08T18:00") from None
    return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)
