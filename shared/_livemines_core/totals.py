"""What a player's counted games at one level and of one sort add up to. A stored format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from .win_rates import wilson_interval

MASTERY_GAMES = 100
RATE_GAMES, LEAST_RATE_GAMES = 1000, 100


class Counted(NamedTuple):
    """As much of a result as the totals need. Games count in the order in which they began."""

    started_at: int
    game: str
    status: str
    fair: bool
    listed: bool
    ended_at: int
    time_ms: int


@dataclass
class Counts:
    played: int = 0
    won: int = 0
    given_up: int = 0

    def add(self, status: str) -> None:
        self.played += status != "given_up"
        self.won += status == "won"
        self.given_up += status == "given_up"


@dataclass
class Totals:
    all: Counts = field(default_factory=Counts)
    listed: Counts = field(default_factory=Counts)
    streak: int = 0
    best_streak: int = 0
    mastery: int = 0
    recent: str = ""  # A 1 for each fair win and a 0 for any other game, the latest last.
    latest: Counted | None = None
    best_streak_in: Counted | None = None  # The game that set the record.
    mastery_in: Counted | None = None

    def comes_before(self, game: Counted) -> bool:
        return self.latest is None or self.latest[:2] < game[:2]

    def add(self, game: Counted) -> None:
        self.all.add(game.status)
        if game.listed:
            self.listed.add(game.status)
        self.latest = game
        self.recent = self.recent[1 - RATE_GAMES :] + "01"[game.fair]
        self.streak = self.streak + 1 if game.fair else 0
        if self.streak > self.best_streak:
            self.best_streak, self.best_streak_in = self.streak, game
        if game.fair and (wins := self.recent.count("1", -MASTERY_GAMES)) > self.mastery:
            self.mastery, self.mastery_in = wins, game

    @property
    def win_rate(self) -> float:
        """The lower end of the Wilson interval, or 0 while there are too few games."""
        games, wins = len(self.recent), self.recent.count("1")
        return wilson_interval(wins, games)[0] if wins and games >= LEAST_RATE_GAMES else 0
