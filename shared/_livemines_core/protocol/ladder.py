"""The ladder of bots. `seek_bot` races one."""

from typing import Literal

from ..levels import RankedLevel
from .base import Part, Reply, Request


class GetLadder(Request):
    """Answer: `ladder`."""

    type: Literal["ladder"]
    level: RankedLevel


class BotCard(Part):
    bot: str
    name: str
    time_ms: int
    """Its median time at this level."""


class Rung(BotCard):
    open: bool
    beaten: bool


class Ladder(Reply):
    type: Literal["ladder"] = "ladder"
    level: RankedLevel
    bots: list[Rung]
    """The slowest first."""


class LadderWin(Part):
    level: RankedLevel
    bot: str
    won_at: int
