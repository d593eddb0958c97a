"""How long things are kept."""

from _livemines_core.calendar import DAY_MS

from .._settings import StoreSettings


def _ms(days: float) -> int:
    return max(1, int(days * DAY_MS))


class Retention:
    def __init__(self, settings: StoreSettings) -> None:
        finished, archived = settings.keep_finished_days, settings.keep_archived_days
        self.unfinished_ms = _ms(settings.keep_unfinished_days)
        self.guest_ms = _ms(settings.keep_guest_days)
        self.finished_ms = _ms(min(finished, archived or finished))  # In Redis.
        self.archived_ms = _ms(archived) if archived else None  # None is for good.
