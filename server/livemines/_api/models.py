"""What the API answers with, where that differs from the websocket's messages."""

from _livemines_core.events import Action
from _livemines_core.game import Status
from _livemines_core.levels import Level
from _livemines_core.modes import Mode
from _livemines_core.protocol.base import Part, Person
from _livemines_core.protocol.games import Result
from _livemines_core.protocol.rankings import PastGame, Row
from _livemines_core.refusal import Code
from _livemines_core.text import Phrase


class Problem(Part):
    code: Code
    message: str
    phrase: Phrase | None = None
    """`message`, for translation."""


class Page(Part):
    total: int
    offset: int
    next: str | None = None
    """The address of the next page, from the root, if there is one."""


class RankingPage(Page):
    rows: list[Row]


class GamesPage(Page):
    games: list[PastGame]
    """The latest first."""


class EndedGame(Part):
    game: str
    players: list[Person]
    level: Level
    mode: Mode
    no_guess: bool
    status: Status
    ended_at: int
    """Milliseconds since 1970."""
    time_ms: int
    width: int
    height: int
    mines: int
    bbbv: int
    openings: int
    islands: int
    result: Result
    layout: list[str]
    """Rows of `*` (mine) and `.` (safe)."""
    start: list[str]
    """The board before the first move."""
    moves: list[tuple[int, Action, int, int]]
    """[ms on the game's own clock, action, x, y]"""
    seats: list[int]
    """Which of the players made each move."""
