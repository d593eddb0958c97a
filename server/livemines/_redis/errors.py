"""How Redis fails."""

from _livemines_core.refusal import Refusal
from _livemines_core.text import Text

from .._failure import CommandFailed

_TEXTS: dict[str, Text] = {
    "out of reach": Text("store.unreachable", "The game store is out of reach. Try again shortly."),
    "not ready": Text("store.not_ready", "The game store is not ready. Try again shortly."),
    "full": Text("store.full", "The game store is full. Try again shortly."),
    "in trouble": Text("store.failed", "The game store is in trouble. Try again shortly."),
}


class Unavailable(Refusal):
    """Redis did not confirm a call, which may or may not have run."""

    def __init__(self, cause: str) -> None:
        super().__init__("unavailable", _TEXTS[cause], 500)
        self.is_outage = cause != "in trouble"  # That one is this call's own failure.


class CannotStart(CommandFailed):
    """Something that the operator has to fix. The message is one line and holds no secret."""
