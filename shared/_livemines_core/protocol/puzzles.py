"""Puzzles, drills, a player's own mistakes, and Rush. The server judges every answer."""

from typing import Literal, Self

from pydantic import model_validator

from ..text import Phrase
from .base import Cell, Coordinate, Count, Id, Part, Person, Point, Reply, Request
from .coach import Area, DrillPattern, Reason

Action = Literal["reveal", "flag", "chord"]


class GetPuzzle(Request):
    """Answer: `puzzle`. With no field, it is a rated one that suits the player."""

    type: Literal["puzzle"]
    own: bool = False
    """One of the player's own mistakes that is due, or else `not_found`."""
    game: Id | None = None
    """The position before the fatal click of this game, which has to be the player's own."""
    pattern: DrillPattern | None = None
    """A drill: an unrated puzzle that names its pattern."""
    puzzle: Id | None = None
    """This very puzzle."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if sum(map(bool, (self.own or self.game, self.pattern, self.puzzle))) > 1:
            raise ValueError("give only one of own, pattern and puzzle")
        return self


class PuzzleBoard(Part):
    rows: list[str]
    """In cell characters. Every flag is on a certain mine."""
    mines: int
    """The whole board's total, flagged ones included."""


class PosedPuzzle(Reply, PuzzleBoard):
    type: Literal["puzzle"] = "puzzle"
    puzzle: str
    action: Action
    """What the answer does to its cell. Only the drills `full` and `chord` do not reveal."""
    task: str
    task_phrase: Phrase | None = None
    pattern: DrillPattern | None = None
    """Only for a drill."""
    game: str | None = None
    """For an own mistake: the game that it is from. The board is mirrored or turned."""
    mistake: Literal["fatal", "slow"] | None = None
    look: Area | None = None
    """For an own mistake on a large board: the part that matters."""


class AnswerPuzzle(Request):
    """Answer: `puzzle_result`. Only a player's first answer to a puzzle counts.

    With neither `x` nor `y` it gives up, which counts as wrong.
    """

    type: Literal["answer_puzzle"]
    puzzle: Id
    x: Coordinate | None = None
    y: Coordinate | None = None
    ms: Count | None = None
    """How long the player took. An own mistake keeps coming back until this is short."""

    @model_validator(mode="after")
    def _whole_cell(self) -> Self:
        if (self.x is None) != (self.y is None):
            raise ValueError("give both x and y, or neither")
        return self

    @property
    def move(self) -> Point | None:
        return None if self.x is None or self.y is None else (self.x, self.y)


class Explanation(Part):
    answers: list[Point]
    """Every right answer."""
    cells: list[Cell]
    """What the answer changed on the board, if it was right."""
    risk: float | None = None
    """The chance of a mine at the answered cell."""
    reason: Reason | None = None
    """As in a `hint`. The drills `guess` and `chord` have none."""
    text: str
    text_phrase: Phrase | None = None


class PuzzleResult(Reply, Explanation):
    type: Literal["puzzle_result"] = "puzzle_result"
    puzzle: str
    right: bool
    rating: int
    """The player's puzzle rating now. Drills, own mistakes and Rush do not change it."""
    provisional: bool
    change: int | None = None
    """What the player's first answer to this puzzle did to their rating, if it was rated."""
    repeated: bool = False
    """The player had answered this puzzle before, so this answer changed nothing."""
    puzzle_rating: int | None = None
    returns_in_ms: int | None = None
    """For an own mistake: when it comes back. It is left out once the mistake is learned."""


class GetPuzzleRecord(Request):
    """Answer: `puzzle_record`."""

    type: Literal["puzzle_record"]


class PuzzleRecord(Reply):
    """How the player's puzzles have gone."""

    type: Literal["puzzle_record"] = "puzzle_record"
    rating: int
    provisional: bool
    tried: int
    """Rated puzzles."""
    solved: int
    mistakes_learned: int
    next_mistake_in_ms: int | None = None
    """When the next known mistake is due. Games are searched only when one is asked for."""
    best_rush: int | None = None


class GetRush(Request):
    """Answer: `rush`, with the player's latest run, or `not_found` if they have had none."""

    type: Literal["rush"]
    start: bool = False
    """Start a run, unless one is under way."""


class AnswerRush(Request):
    """Answer: `rush`. An answer that is late, or that repeats an `n`, changes nothing."""

    type: Literal["answer_rush"]
    rush: Id
    n: Count
    """The `n` of the puzzle that it answers."""
    x: Coordinate
    y: Coordinate


class RushState(Reply):
    """A run of three minutes, which the third miss ends."""

    type: Literal["rush"] = "rush"
    rush: str
    n: int
    """How many puzzles have been answered."""
    score: int
    missed: list[str]
    """The ids of the missed puzzles, to ask for with `puzzle`."""
    left_ms: int
    """0 once the run is over."""
    board: PuzzleBoard | None = None
    """The puzzle to answer now, with a certainly safe cell."""


class GetRushRanking(Request):
    """Answer: `rush_ranking`."""

    type: Literal["rush_ranking"]
    period: Literal["day", "all"] = "day"
    """A run belongs to the UTC day on which it started."""
    bots: bool = False


class RushRow(Part):
    rank: int
    """Equal scores share a rank, and the earlier one is listed first."""
    player: Person
    score: int


class RushRanking(Reply):
    type: Literal["rush_ranking"] = "rush_ranking"
    period: Literal["day", "all"]
    rows: list[RushRow]
    """The best twenty players, each with their best run."""
    you: RushRow | None = None


class PastAnswer(Part):
    puzzle: str
    at: int
    right: bool
    change: int | None = None


class KeptMistake(PuzzleBoard):
    game: str
    move: int
    mistake: Literal["fatal", "slow"]
    tries: int
    due_at: int | None = None
    """It is left out once the mistake is learned."""


class RushBest(Part):
    period: str
    """A UTC day, or `all`."""
    score: int
    at: int


class PuzzleData(Part):
    """All that is kept of a player's puzzles."""

    rating: int
    answers: list[PastAnswer]
    mistakes: list[KeptMistake]
    rushes: list[RushBest]
    latest_rush: RushState | None = None
