from datetime import datetime
from zoneinfo import ZoneInfo

from _livemines_core.calendar import DAY_MS, HOUR_MS
from _livemines_core.clubs.calendar import Calendar, Plan
from _livemines_core.clubs.tables import leaders, season_points


def plan(time_zone="Europe/Berlin", **choices):
    usual = {"levels": ["beginner"], "sort": "no-guess", "handicap": False, "season_weeks": 6}
    return Plan(week=1, time_zone=time_zone, **usual | choices)


def at(local, zone="Europe/Berlin"):
    return int(datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp()) * 1000


def test_weeks_end_at_local_midnight_through_every_change_of_the_clocks():
    berlin = Calendar(at("2027-03-17 23:30"), [plan()])
    assert berlin.end_of(1) == at("2027-03-24 00:00")
    assert berlin.end_of(2) - berlin.end_of(1) == 7 * DAY_MS - HOUR_MS
    # Santiago skips a midnight, Havana has one twice, and Lord Howe moves by half an hour.
    for zone in ("Europe/Berlin", "America/Santiago", "America/Havana", "Australia/Lord_Howe"):
        calendar = Calendar(at("2027-01-03 12:00", zone), [plan(zone)])
        for week in range(1, 110):
            end = calendar.end_of(week)
            assert (calendar.week_at(end - 1), calendar.week_at(end)) == (week, week + 1)
            days = [datetime.fromtimestamp(s, ZoneInfo(zone)) for s in (end / 1000 - 1, end / 1000)]
            assert [day.strftime("%a") for day in days] == ["Sat", "Sun"]


def test_a_change_never_moves_a_week_or_a_season_that_has_begun():
    calendar = Calendar(at("2027-01-04 12:00"), [plan()])
    late_in_week_2, east = calendar.end_of(2) - HOUR_MS, plan("Asia/Tokyo", season_weeks=3)
    for begun_week in (1, 2):
        changed = calendar.with_plan(east, late_in_week_2, begun_week)
        assert changed.end_of(2) == calendar.end_of(2)
        assert changed.end_of(3) == at("2027-01-25 00:00", "Asia/Tokyo")
    assert [it.weeks for it in changed.seasons_to(10)] == [range(1, 7), range(7, 10), range(10, 13)]
    assert calendar.with_plan(plan(handicap=True), late_in_week_2, 1).plan_of(2).handicap


def test_a_season_forgives_a_missed_week_and_shares_a_tie():
    weeks = [{"ann": 5, "bob": 4}, {"ann": 5, "cat": 6}, {"ann": 1, "bob": 6, "cat": 3}]
    assert season_points(weeks, 3) == {"ann": 10, "bob": 10, "cat": 9}
    assert leaders(season_points(weeks, 3)) == ["ann", "bob"]
    assert leaders({"ann": 0}) == []
