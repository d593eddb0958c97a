"""Where a player's time goes: in one game, and across their recent ones."""

from typing import Literal

from .coach import Pattern

TimePart = Literal[Pattern, "flagging", "travel", "wasted"]
