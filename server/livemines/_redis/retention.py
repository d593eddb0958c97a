"""How long things are kept."""

from _livemines_core.calendar import DAY_MS

from .._settings import StoreSettings


class Retention:
    def __init__(self, settings: StoreSettings) -> None:
        self.unfinished_ms = max(1, int(settings.keep_unfinished_days * DAY_MS))
        self.finished_ms = max(1, int(settings.keep_finished_days * DAY_MS))
        self.guest_ms = max(1, int(settings.keep_guest_days * DAY_MS))
