"""A club's weeks and seasons. They follow from the time alone, so nothing has to turn them."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from ..calendar import DAY_MS
from ..levels import RankedLevel
from ..sorts import Sort


class Plan(BaseModel):
    """The owner's choices, from a week on. A stored format."""

    week: int
    time_zone: str
    levels: list[RankedLevel]
    sort: Sort
    handicap: bool
    season_weeks: int


class Season(NamedTuple):
    number: int
    weeks: range


@dataclass(frozen=True)
class Calendar:
    """Weeks count from 1. Each is seven local days, and the first begins on the club's first."""

    created_at: int
    plans: list[Plan]  # In the order of their weeks, from week 1.

    def plan_of(self, week: int) -> Plan:
        return next(plan for plan in reversed(self.plans) if plan.week <= week)

    def start_of(self, week: int) -> int:
        return self.end_of(week - 1) if week > 1 else self.created_at

    def end_of(self, week: int) -> int:
        first = datetime.fromtimestamp(self.created_at // 1000, ZoneInfo(self.plans[0].time_zone))
        day = first.date() + timedelta(weeks=week)
        midnight = datetime.combine(day, time(), ZoneInfo(self.plan_of(week).time_zone))
        return int(midnight.timestamp()) * 1000

    def week_at(self, now: int) -> int:
        week = max(1, (now - self.created_at) // (7 * DAY_MS))
        while self.end_of(week) <= now:
            week += 1
        return week

    def seasons_to(self, week: int) -> list[Season]:
        """Up to the one that holds the week. A season keeps the length that it began with."""
        seasons: list[Season] = []
        first = 1
        while first <= week:
            after = first + self.plan_of(first).season_weeks
            seasons.append(Season(len(seasons) + 1, range(first, after)))
            first = after
        return seasons

    def with_plan(self, plan: Plan, now: int, begun_week: int) -> "Calendar":
        """The plan holds from this week if nobody has played in it, and otherwise from the next."""

        def from_week(week: int) -> Calendar:
            earlier = [it for it in self.plans if it.week < week]
            return Calendar(self.created_at, [*earlier, plan.model_copy(update={"week": week})])

        week = self.week_at(now)
        # Another time zone could also end this week on the spot.
        if begun_week < week == from_week(week).week_at(now):
            return from_week(week)
        return from_week(max(week, begun_week) + 1)
