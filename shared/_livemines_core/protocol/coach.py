"""Hints, reviews and drills. The replies are complete, so a client needs no solver."""

from typing import Literal

from ..text import Phrase
from .base import Cell, Id, Part, Point, Reply, Request

Pattern = Literal[
    "full", "satisfied", "1-1", "1-2-1", "1-2-2-1", "pair", "counter", "deep", "guess"
]
DrillPattern = Literal[Pattern, "chord"]


class GetHint(Request):
    """Answer: `hint`. The game is no longer ranked."""

    type: Literal["hint"]
    game: Id


class GetReview(Request):
    """Answer: `review`, once the game has ended."""

    type: Literal["review"]
    game: Id


class GetDrill(Request):
    """Answer: `drill`, which has its answers. For one that the server judges, ask for `puzzle`."""

    type: Literal["drill"]
    pattern: DrillPattern


class Step(Part):
    """One deduction, to draw on the board."""

    pattern: Pattern
    numbers: list[Point]
    """The open cells that it reads. Empty if the mine counter is enough."""
    safe: list[Point]
    mines: list[Point]
    """The covered cells that it settles."""
    text: str
    text_phrase: Phrase | None = None


class Reason(Step):
    """The easiest proof of a safe cell: given `known`, its `numbers` settle its cells."""

    known: list[Point]
    """Mines that are plain to see, and are subtracted first."""
    premises: list[Point] | None = None
    """The numbers that prove those `known` mines which have no flag."""
    steps: list[Step]
    """The whole proof in order. The last step shows the safe cells."""


class Guess(Part):
    cell: Point
    risk: float
    """The chance of a mine there, from 0 to 1."""
    win: float | None = None
    """The exact chance to clear the board with best play from this guess on, if it is known."""


class Area(Part):
    x: int
    y: int
    width: int
    height: int


class Advice(Part):
    """What `livemines solve --json` writes for a position."""

    probability: list[list[float | None]]
    """Each cell's exact chance of a mine, by row. Null for an open cell."""
    safe: list[Point]
    mines: list[Point]
    """Every certain cell."""
    pattern: Pattern
    text: str
    """The reason, in words."""
    text_phrase: Phrase | None = None
    safe_exists: bool
    verdict: str
    """Whether a safe move exists, in words."""
    verdict_phrase: Phrase | None = None
    look: Area | None = None
    where: str
    """Where to look, in words."""
    where_phrase: Phrase | None = None
    reason: Reason | None = None
    guess: Guess | None = None
    """The best cell to try when none is safe, or the best first click."""
    wrong_flags: list[Point]
    """Flags on cells that are certainly safe."""


class Hint(Reply, Advice):
    """Show it in stages: `verdict`; then `look` with `where`; then `reason` or `guess`, and `text`.

    It is out of date once another cell opens. Flags do not change what it proves.
    """

    type: Literal["hint"] = "hint"
    game: str
    version: int
    """The latest version of the game for which it is known to hold."""


class Mark(Part):
    """A moment on the replay's timeline."""

    kind: Literal["needless_guess", "forced_guess", "hesitation"]
    move: int
    """An index into the replay's `moves`. The mark is about the board just before that move."""
    ms: int
    """When that move was made, on the replay's clock."""
    cell: Point
    text: str
    text_phrase: Phrase | None = None
    risk: float | None = None
    """A guess's chance of a mine."""
    waited_ms: int | None = None
    """The length of a hesitation."""
    reason: Reason | None = None
    """A safe move that was there. Its `pattern` names the drill to offer."""


class Review(Reply):
    type: Literal["review"] = "review"
    game: str
    verdict: Literal["won", "blunder", "bad_luck", "unfinished"]
    """On the last click. A game is `unfinished` if it was given up or ran out of time."""
    text: str
    text_phrase: Phrase | None = None
    poor_guess: bool = False
    """With `bad_luck`: no cell was safe, but `guess` wins clearly more often than the click."""
    move: int | None = None
    """The losing click, as an index into the replay's `moves`."""
    cell: Point | None = None
    """The mine that it opened."""
    risk: float | None = None
    """The chance that the click would lose."""
    proved_by: list[Point] | None = None
    """If a certain mine was revealed: the numbers that proved it. Empty if the total did."""
    reason: Reason | None = None
    """After a blunder: the safe move that was there."""
    guess: Guess | None = None
    """After a forced guess: the best one."""
    drill: DrillPattern | None = None
    """What to practise."""
    marks: list[Mark]
    """In the order of their moves."""
    complete: bool = True
    """False if the game was too long for every move to be judged."""


class Drill(Reply):
    """A position to solve. A first move outside `answers` is wrong."""

    type: Literal["drill"] = "drill"
    pattern: DrillPattern
    width: int
    height: int
    rows: list[str]
    """In cell characters. Every flag is right."""
    mines_left: int
    """The counter: mines minus flags."""
    task: str
    task_phrase: Phrase | None = None
    action: Literal["reveal", "flag", "chord"]
    """What the player is to do to the cells in `answers`."""
    answers: list[Point]
    need: Literal["all", "any"]
    """Always `any`: one answer is enough."""
    outcomes: list[list[Cell]]
    """For each answer, the cells that it changes."""
    probability: list[list[float | None]]
    """Each covered cell's chance of a mine, to say why a wrong answer was wrong."""
    explanation: str
    explanation_phrase: Phrase | None = None
    reason: Reason | None = None
