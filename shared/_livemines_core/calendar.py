"""UTC days and ISO weeks, from milliseconds since 1970."""

from datetime import UTC, date, datetime

HOUR_MS = 3_600_000
DAY_MS = 24 * HOUR_MS


def day_of(at: int) -> str:
    return _date(at).isoformat()


def minute_of(at: int) -> str:
    return f"{datetime.fromtimestamp(at // 1000, UTC):%Y-%m-%d %H:%M}"


def start_of_day(day: str) -> int:
    return (date.fromisoformat(day) - date(1970, 1, 1)).days * DAY_MS


def end_of_day(at: int) -> int:
    return (at // DAY_MS + 1) * DAY_MS


def end_of_week(at: int) -> int:
    return end_of_day(at) + (6 - _date(at).weekday()) * DAY_MS


def start_of_week(at: int) -> int:
    return end_of_week(at) - 7 * DAY_MS


def _date(at: int) -> date:
    return datetime.fromtimestamp(at // 1000, UTC).date()
