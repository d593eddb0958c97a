"""How the store fails."""

from _livemines_core.refusal import Refusal


class Unavailable(Refusal):
    """Redis did not confirm a call, which may or may not have run."""

    def __init__(self, cause: str) -> None:
        super().__init__("unavailable", f"The game store is {cause}. Try again shortly.", 500)


class CannotStart(Exception):
    """Something that the operator has to mend. The message is one line and holds no secret."""
