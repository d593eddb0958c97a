"""Signs that a win was not played by hand. They are reasons to watch a replay, not proof.

It counts odds, so call it in a worker process.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist, log, log1p
from statistics import correlation, fmean, median, pstdev
from typing import NamedTuple

from .coach.logic import propagate
from .coach.odds import risk_of_opening, safe_cells
from .coach.review import PlayedMove, played_moves
from .events import Event, Header
from .pointer import Sample
from .result import result_of
from .text import Text

# Somewhat above the best that people have recorded, and below what is refused outright.
_RECORD_SPEED = {"beginner": 12.0, "intermediate": 7.0, "expert": 5.5}
_ENOUGH_MOVES = 30
_ENOUGH_CASES = 5
_LEAST_VARIATION = 0.25
_FASTEST_HAND = 25  # Cells a second, at the median move.
_BRISK_MS = 600  # At a slower median move, people too waste nothing.
_RESENT_MS = 40  # Moves that waited out a break arrive closer together than this.
_LEAST_THOUGHT = 0.15  # How closely the waits follow the effort, as a correlation.
_JUMP_CELLS = 3
_POINTER_SLACK_MS = 1000  # A path is timed by the browser, and a move by the server.
_MOST_LUCK = 200  # One game in so many survives the same guesses.


class _Sign(NamedTuple):
    text: Text
    weak: bool = False  # Some people show it, so it counts only beside another.


class _Step(NamedTuple):
    move: PlayedMove
    wait_ms: int
    cells: float


def signs_of_a_program(
    header: Header, events: Sequence[Event], path: Sequence[Sample]
) -> list[Text]:
    game, moves = played_moves(header, events)
    hard, survival = _deductions(moves)
    steps = list(_timed_steps(moves))
    signs = [*_luck(survival), *_jumps(steps, path)]
    speed = result_of(game).bbbv_per_second or 0
    if speed > _RECORD_SPEED.get(header.level, speed):
        text = Text(
            "suspicion.speed", "{speed} 3BV/s is beyond the fastest people", speed=round(speed, 1)
        )
        signs.append(_Sign(text))
    if len(steps) >= _ENOUGH_MOVES:
        signs += [*_pace(steps), *_thought(steps, hard), *_waste(moves, steps)]
    return [] if len(signs) == 1 and signs[0].weak else [sign.text for sign in signs]


def _timed_steps(moves: list[PlayedMove]) -> Iterator[_Step]:
    """Leaves out resent moves, and the wait before them: their times are the network's."""
    steps = [_Step(b, b.ms - a.ms, dist(a.point, b.point)) for a, b in pairwise(moves)]
    for step, following in zip(steps, [*steps[1:], *steps[-1:]], strict=True):
        if min(step.wait_ms, following.wait_ms) > _RESENT_MS:
            yield step


def _deductions(moves: list[PlayedMove]) -> tuple[set[int], float]:
    """The moves that single numbers did not prove, and the chance of surviving the guesses.

    Both go by the open cells alone: a flag proves nothing.
    """
    hard, survival, easy, proved = set(), 1.0, 0, 0
    for move in moves:
        if not move.before.opened or not move.clicked & ~easy:
            continue
        position = move.position()
        if (simple := propagate(position.clues)) and not move.clicked & ~(easy := simple.safe):
            continue
        hard.add(move.number)
        proved |= safe_cells(position, move.clicked & ~proved)
        if move.clicked & ~proved:
            survival *= 1 - risk_of_opening(position, move.clicked)
    return hard, survival


def _luck(survival: float) -> Iterator[_Sign]:
    if 0 < survival * _MOST_LUCK < 1:
        games = min(round(1 / survival), 10**9)
        yield _Sign(
            Text("suspicion.luck", "at most 1 game in {games} survives its guesses", games=games)
        )


def _jumps(steps: list[_Step], path: Sequence[Sample]) -> Iterator[_Sign]:
    times = [sample.ms for sample in path]

    def pointed_at(move: PlayedMove) -> bool:
        first = max(0, bisect_left(times, move.ms - _POINTER_SLACK_MS) - 1)
        near = path[first : bisect_right(times, move.ms + _POINTER_SLACK_MS)]
        return any(dist(sample.cell, move.point) < 2 for sample in near)

    jumps = [step.move for step in steps if step.cells >= _JUMP_CELLS]
    unseen = sum(not pointed_at(move) for move in jumps)
    if unseen >= _ENOUGH_CASES and 2 * unseen > len(jumps):
        text = Text(
            "suspicion.jumps",
            "no pointer in {unseen} of its {jumps} jumps",
            unseen=unseen,
            jumps=len(jumps),
        )
        # A player may use the keyboard, or turn the recording off.
        yield _Sign(text, weak=True)


def _pace(steps: list[_Step]) -> Iterator[_Sign]:
    waits = [step.wait_ms for step in steps]
    if pstdev(waits) < _LEAST_VARIATION * fmean(waits):
        yield _Sign(Text("suspicion.rhythm", "the moves keep a machine's rhythm"))
    if (hand := median(1000 * step.cells / step.wait_ms for step in steps)) > _FASTEST_HAND:
        yield _Sign(
            Text("suspicion.hand", "the pointer travels {cells} cells a second", cells=round(hand))
        )


def _thought(steps: list[_Step], hard: set[int]) -> Iterator[_Sign]:
    """A game has too few hard deductions to judge by alone, so the way to a move counts too."""
    efforts = [log1p(step.cells) + (step.move.number in hard) for step in steps]
    waits = [log(step.wait_ms) for step in steps]
    if len(steps) < 2 * _ENOUGH_MOVES or len(set(efforts)) == 1 or len(set(waits)) == 1:
        return
    if correlation(efforts, waits) < _LEAST_THOUGHT:
        yield _Sign(Text("suspicion.thought", "its pauses ignore how hard and how far a move is"))


def _waste(moves: list[PlayedMove], steps: list[_Step]) -> Iterator[_Sign]:
    boards = [(move.before.opened, move.before.flags) for move in moves]
    wasted = any(before == after for before, after in pairwise(boards))
    if not wasted and median(step.wait_ms for step in steps) < _BRISK_MS:
        yield _Sign(Text("suspicion.waste", "fast play with not one wasted click"), weak=True)
