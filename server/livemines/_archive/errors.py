"""How the archive fails."""

from _livemines_core.refusal import Refusal
from _livemines_core.text import Text


class ArchiveUnavailable(Refusal):
    """The database is down, slow or full. A write may or may not have been made."""

    is_outage = True

    def __init__(self) -> None:
        text = Text("archive.unavailable", "Older games are unavailable for now. Try again later.")
        super().__init__("unavailable", text, 5000)
