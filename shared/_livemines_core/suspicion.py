"""Signs that a win was not played by hand. They are reasons to watch a replay, not proof."""

from itertools import pairwise
from math import dist
from statistics import fmean, median, pstdev

from .protocol.replays import Replay

# Somewhat above the best that people have recorded, and below what is refused outright.
_RECORD_SPEED = {"beginner": 12.0, "intermediate": 7.0, "expert": 5.5}
_ENOUGH_MOVES = 30
_LEAST_VARIATION = 0.25
_FASTEST_HAND = 25  # Cells a second, at the median move.


def signs_of_a_program(replay: Replay) -> list[str]:
    signs = []
    speed = replay.result.bbbv_per_second or 0
    if speed > _RECORD_SPEED.get(replay.level, speed):
        signs.append(f"{speed:.1f} 3BV/s is beyond the fastest people")
    if len(replay.moves) < _ENOUGH_MOVES:
        return signs

    steps = list(pairwise(replay.moves))
    gaps = [max(1, after[0] - before[0]) for before, after in steps]
    if pstdev(gaps) < _LEAST_VARIATION * fmean(gaps):
        signs.append("the moves keep a machine's rhythm")
    distances = [dist(before[2:], after[2:]) for before, after in steps]
    hand = median(1000 * cells / gap for cells, gap in zip(distances, gaps, strict=True))
    if hand > _FASTEST_HAND:
        signs.append(f"the pointer travels {hand:.0f} cells a second")
    if speed > 1.5 and len(replay.moves) > 3 * _ENOUGH_MOVES and all(replay.frames):
        signs.append("fast play with not one wasted click")
    return signs
