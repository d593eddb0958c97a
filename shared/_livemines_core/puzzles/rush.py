"""The rules of Rush: three minutes, three misses, and puzzles that grow harder."""

from typing import NamedTuple, Self

from .rating import EASIEST

DURATION_MS = 180_000
MOST_MISSES = 3
_RISE = 40  # The hardest puzzles come after about thirty answers.


class Run(NamedTuple):
    id: str
    started_at: int
    puzzle: str
    """The one that is being asked."""
    score: int
    missed: list[str]

    @property
    def answered(self) -> int:
        return self.score + len(self.missed)

    def left_ms(self, now: int) -> int:
        """0 once the run is over."""
        if len(self.missed) >= MOST_MISSES:
            return 0
        return max(0, min(DURATION_MS, self.started_at + DURATION_MS - now))

    def after(self, following: str, *, right: bool) -> Self:
        missed = self.missed if right else [*self.missed, self.puzzle]
        return self._replace(puzzle=following, score=self.score + right, missed=missed)


def target_after(answered: int) -> int:
    return EASIEST + _RISE * answered
