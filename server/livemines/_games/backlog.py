"""The changes to a game that some of its viewers have yet to be sent, merged into one."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from _livemines_core.grid import Cells

Describe: TypeAlias = Callable[[int | None, Cells], bytes]


@dataclass(slots=True)
class Backlog:
    describe: Describe
    since: int | None
    """The version before the first change. With None, only the whole game will do."""
    touched: Cells

    def add(self, since: int | None, touched: Cells) -> None:
        if since is None:
            self.since = None
        # Not the net difference: someone who joined in between saw a flag that came and went.
        self.touched |= touched

    def frame(self) -> bytes:
        """It shows the game as it is now, so later changes need a new backlog."""
        return self.describe(self.since, self.touched)
