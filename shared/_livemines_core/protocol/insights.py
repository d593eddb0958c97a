"""Where a player's time goes: in one game, and across their recent ones."""

from typing import Annotated, Literal

from pydantic import Field

from ..levels import RankedLevel
from ..text import Phrase
from .base import Id, Part, Point, Reply, Request
from .coach import DrillPattern, Pattern, Reason

TimePart = Literal[Pattern, "flagging", "travel", "wasted"]
Cause = Literal["slip", "wrong_chord", "misread", "needless_guess", "poor_guess", "luck"]


class GetTimeSpent(Request):
    """Answer: `time_spent`, once the game has ended."""

    type: Literal["time_spent"]
    game: Id


class CostlyMove(Part):
    move: int
    """An index into the replay's `moves`."""
    cell: Point
    ms: int
    """When it was made, on the replay's clock."""
    waited_ms: int
    part: TimePart
    cost_ms: int
    """How much of the wait went to `part`."""


class Moment(CostlyMove):
    slow: bool
    """Whether it is one of the game's few slowest. If not, it is its part's costliest move."""
    text: str
    text_phrase: Phrase | None = None
    reason: Reason | None = None
    """The proof of the move. For a guess, a safe move that was there."""


class GameCost(Part):
    part: TimePart
    ms: int


class TimeSpent(Reply):
    """Where one game's time went. It is empty for a co-op game."""

    type: Literal["time_spent"] = "time_spent"
    game: str
    easy_ms: int | None = None
    """The player's usual wait before a move that one number proves."""
    costs: list[GameCost]
    """The most costly first."""
    moves: list[CostlyMove]
    moments: list[Moment]
    complete: bool = True
    """False if the game was too long for every move to be read."""


class GetInsights(Request):
    """Answer: `insights`, on one's latest 100 solo games and claimed imports at a level."""

    type: Literal["insights"]
    level: RankedLevel | None = None
    """By default, the level of the latest game."""


class Cost(Part):
    part: TimePart
    ms_per_game: int
    """For a pattern, the time above the player's own easy move."""


class Deaths(Part):
    cause: Cause
    games: int


class Example(Part):
    game: str
    move: int
    cost_ms: int | None = None


class Finding(Part):
    """Something that the player would gain from."""

    part: TimePart | Cause
    text: str
    text_phrase: Phrase | None = None
    share: float
    """Of the time, or for a cause of losing, of the games."""
    ms_per_game: int | None = None
    trend: list[float]
    """`ms_per_game`, or a cause's `share`, in runs of games from old to new. It may be empty."""
    change: Literal["better", "worse", "steady"] | None = None
    """The newer half of the games against the older. `steady` is within what chance explains."""
    examples: list[Example]
    drill: DrillPattern | None = None
    """What to practise."""


class Clicks(Part):
    """Averages over the wins."""

    made: float
    fewest: float
    """The boards' ZiNi."""
    wasted: float
    """Those that opened nothing and placed no flag."""
    idle_flags: float
    """Flags that no chord used."""


class Report(Part):
    """What `livemines review --insights --json` writes for a size of board."""

    games: int
    """Those analysed so far. A game with a hint is left out."""
    costs: list[Cost]
    """The most costly first."""
    games_needed: int = 0
    """How many more games it takes to give advice."""
    findings: list[Finding] = Field(default_factory=list)
    """Up to three, the largest `share` first."""
    easy_ms: int | None = None
    wins: int = 0
    wins_allowed: int = 0
    """The wins, and each loss by a mistake whose board careful play would then have cleared."""
    deaths: list[Deaths] = Field(default_factory=list)
    """The commonest first."""
    clicks: Clicks | None = None


class Insights(Reply, Report):
    """Ask again until `complete`. Until then only `games` and `costs` are filled."""

    type: Literal["insights"] = "insights"
    level: RankedLevel
    complete: bool
    waiting: int = 0
    """Games that are still to be analysed."""


class PartSpent(Part):
    ms: int
    """Below zero for a pattern that was quicker than an easy move."""
    variance: int
    """Of `ms`, if the player's usual unevenness were its only cause."""
    worst_move: int
    worst_ms: int


class GameInsight(Part):
    """What is kept of one analysed game. This is a stored format."""

    game: str
    won: bool
    timed_moves: int
    timed_ms: int
    """The moves whose waits are evidence, and the sum of those waits."""
    progress: float
    easy_ms: int | None = None
    parts: dict[TimePart, PartSpent]
    clicks: Clicks | None = None
    """For a win."""
    cause: Cause | None = None
    fatal_move: int | None = None
    win_allowed: bool


class InsightsRecord(Part):
    games: list[GameInsight]
    claimed_imports: list[str]


class GetClaims(Request):
    """Answer: `claims`."""

    type: Literal["claims"]


class Claim(Request):
    """Say whether one played these imports oneself, so that Insights counts them.

    Answer: `claims`.
    """

    type: Literal["claim"]
    games: Annotated[list[Id], Field(max_length=100)]
    mine: bool


class Claims(Reply):
    type: Literal["claims"] = "claims"
    games: list[str]
    """The imports that one has claimed."""
