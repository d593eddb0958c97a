"""How the archive fails."""

from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._redis.errors import CannotStart


class ArchiveUnavailable(Refusal):
    """The database is down, slow or full. A write may or may not have been made."""

    is_outage = True
    awaits_database = True

    def __init__(self) -> None:
        text = Text("database.unavailable", "The database is out of reach. Try again later.")
        super().__init__("unavailable", text, 5000)


class WrongSettings(CannotStart):
    """The database's URL, password or rights are wrong. Unlike an outage, waiting will not help."""


class UnreadableUrl(WrongSettings):
    def __init__(self) -> None:
        super().__init__(
            "The database URL cannot be read. Write sqlite:///PATH or "
            "postgresql://[user:password@]host[:port]/database, "
            "with special characters in the password percent-encoded."
        )
