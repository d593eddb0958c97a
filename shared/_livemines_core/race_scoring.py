"""How a round is placed and scored. `Round` is a stored format."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from pydantic import BaseModel, ConfigDict

from .game import Game, Status
from .levels import RankedLevel
from .protocol.races import Out

Mark: TypeAlias = tuple[float, int]


class Run(NamedTuple):
    """As much of a racer's game as the race needs."""

    started_at: int
    at: int  # The last move or the end, or else the start, by the clock as it was at the start.
    status: Status = "playing"
    progress: float = 0
    moves: int = 0
    forfeited: bool = False

    @property
    def ended(self) -> bool:
        return self.status in ("won", "lost")

    @property
    def time_ms(self) -> int:
        return self.at - self.started_at

    @property
    def mark(self) -> Mark:
        """Lower is better: winners by time, then the rest by how far they got."""
        return -self.progress, self.time_ms if self.status == "won" else 0


def run_of(game: Game) -> Run:
    facts = game.facts
    exploded = facts.layout and game.opened & facts.layout.mines
    return Run(
        started_at=facts.header.created_at,
        at=facts.header.created_at + game.elapsed_at(game.at),
        status=game.status,
        progress=game.progress,
        moves=game.counts[0],
        forfeited=game.status == "lost" and not exploded,
    )


class Placing(BaseModel):
    model_config = ConfigDict(extra="allow")

    player: str
    game: str
    place: int
    points: int
    run: Run
    out: Out | None = None
    ladder_bot: str | None = None


class Round(BaseModel):
    """A round's result. It never changes once it is complete."""

    model_config = ConfigDict(extra="allow")

    race: str
    number: int
    level: RankedLevel
    rated: bool
    scored: bool  # Not if one racer was left at its start, or it was voided.
    started_at: int
    ended_at: int
    placings: list[Placing]  # The best first.
    ended_by_host: bool = False

    @property
    def complete(self) -> bool:
        """A match that is settled early is reported then, and again when both boards have ended."""
        return all(placing.run.ended for placing in self.placings)

    @property
    def winner(self) -> str | None:
        """A sole first place."""
        first = [placing.player for placing in self.placings if placing.place == 1]
        return first[0] if self.scored and len(first) == 1 else None


def places(marks: Mapping[str, Any]) -> dict[str, int]:
    """From 1 for the lowest mark. Equal marks share the better place."""
    ordered = sorted(marks.values())
    return {player: 1 + bisect_left(ordered, mark) for player, mark in marks.items()}


def points(runs: Mapping[str, Run], marks: Mapping[str, Mark]) -> dict[str, int]:
    """One for every racer placed behind, and one more for clearing the board."""
    ordered = sorted(marks.values())
    return {
        player: len(ordered) - bisect_right(ordered, marks[player]) + (run.status == "won")
        for player, run in runs.items()
    }
