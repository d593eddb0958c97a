"""How long things are kept."""

from _livemines_core.calendar import DAY_MS

from .._settings import StoreSettings

_RECENT_DAYS = 2


def _ms(days: float) -> int:
    return max(1, int(days * DAY_MS))


class Retention:
    def __init__(self, settings: StoreSettings) -> None:
        self.archives = settings.archive_url is not None
        self.unfinished_ms = _ms(settings.keep_unfinished_days)
        self.guest_ms = _ms(settings.keep_guest_days)

        finished, archived = settings.keep_finished_days, settings.keep_archived_days
        if "keep_finished_days" in settings.model_fields_set:
            archived = archived or finished  # An operator's limit must not vanish in an upgrade.
        elif self.archives:
            finished = _RECENT_DAYS
        self.finished_ms = _ms(min(finished, archived or finished))  # In Redis.
        self.archived_ms = _ms(archived) if archived else None
        self.ended_ms = self.archived_ms if self.archives else self.finished_ms  # None is for good.
        # --keep-finished-days has never shortened a history.
        self.history_expires = settings.keep_archived_days is not None
