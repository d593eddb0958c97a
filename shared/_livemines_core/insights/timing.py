"""Where one game's time went. Each wait belongs to the move that ends it."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist
from statistics import fmean, median
from typing import NamedTuple

from ..coach.review import PlayedMove
from ..events import Kind
from ..protocol.insights import TimePart
from .reading import EASY, ReadMove, flagged_by

_AWAY_MS = 30_000  # A longer wait is an interruption, not thought.
_BURST_MS = 8  # No hand is this quick, so such moves were held up and arrived together.
_STALL_TIMES = 3  # A wait of this many times the usual one was spent on something else.
_LEAST_STALL_MS = 300
_ACTIONS = (Kind.REVEAL, Kind.FLAG, Kind.CHORD)
_FEW = 5  # Fewer moves than this give no figure of their own.
_FREE_CELLS = 2  # A move this much further than the nearest one is still no detour.


class Wait(NamedTuple):
    move: ReadMove
    ms: int
    distance: float  # In cells, from the move before.
    detour: float  # How much of that distance the nearest easy move would have spared.
    approach: float  # For a wasted click, how much nearer it came to the next real move.


class Charge(NamedTuple):
    move: ReadMove
    waited_ms: int
    part: TimePart
    ms: float  # Below zero if a pattern was quicker than an easy move.


class Pace(NamedTuple):
    """The player's easy move in this game: a time for each action, and more for each cell."""

    by_action: dict[Kind, float]
    per_cell: float
    usual: float
    variance: float  # Of an easy move about the fit.
    per_cell_variance: float

    def expected(self, wait: Wait) -> float:
        return self.by_action[wait.move.played.event.kind] + self.per_cell * wait.distance


class Timing(NamedTuple):
    pace: Pace | None  # None if there was no easy move to compare with.
    waits: list[Wait]
    charges: list[Charge]
    idle_flags: set[int]  # The moves that placed a flag which no chord used.

    def by_part(self) -> dict[TimePart, list[Charge]]:
        """Each part's charges, the largest first."""
        parts: dict[TimePart, list[Charge]] = defaultdict(list)
        for charge in sorted(self.charges, key=lambda charge: -charge.ms):
            parts[charge.part].append(charge)
        return parts


def time_moves(played: Sequence[PlayedMove], moves: Sequence[ReadMove]) -> Timing:
    waits, idle = list(_waits(played, moves)), _idle_flags(played)
    easy = [it for it in waits if it.move.pattern in EASY and it.move.played.number not in idle]
    pace = _fit(easy) if easy else None
    return Timing(pace, waits, list(_charges(waits, pace, idle)) if pace else [], idle)


def _waits(played: Sequence[PlayedMove], moves: Sequence[ReadMove]) -> Iterator[Wait]:
    """Only the waits that say something about the player."""
    timed = _timed(played)
    real = [move.played for move in moves if move.pattern]
    for move in moves:
        if (number := move.played.number) in timed:
            last, approach = played[number - 1], 0.0
            if not move.pattern and (after := bisect(real, number, key=lambda it: it.number)) < len(
                real
            ):
                goal = real[after].point
                approach = max(0, dist(last.point, goal) - dist(move.played.point, goal))
            distance = dist(last.point, move.played.point)
            nearest = move.nearest_easy_move(last.point) if distance > _FREE_CELLS else None
            spared = 0 if nearest is None else distance - nearest
            detour = spared if spared > _FREE_CELLS else 0
            yield Wait(move, move.played.ms - last.ms, distance, detour, approach)


def _timed(played: Sequence[PlayedMove]) -> set[int]:
    """Leaves out a wait across a pause, any after help, and resent moves with the wait before."""
    gaps = [
        (move.ms - last.ms, last, move)
        for last, move in pairwise(played)
        if last.before.opened or last.clicked
    ]
    if not gaps:
        return set()
    # A program's every move is as quick as a burst, so a burst has to stand out from the pace.
    burst_ms = min(_BURST_MS, median(gap for gap, _, _ in gaps) // 10)
    timed: set[int] = set()
    resending = False
    for gap, last, move in gaps:
        # Any event between two moves, such as a pause, raises the game's version too.
        interrupted = move.before.version != last.before.version + 1
        resending = interrupted or (resending and gap < _BURST_MS)
        if gap < burst_ms:
            timed.discard(last.number)
        elif not (resending or move.before.facts.helped or gap > _AWAY_MS):
            timed.add(move.number)
    return timed


def _idle_flags(played: Sequence[PlayedMove]) -> set[int]:
    idle: set[int] = set()
    used = 0
    for move in reversed(played):
        grid = move.before.facts.grid
        if move.event.kind is Kind.CHORD and move.clicked:
            used |= grid.spread(grid.cell(*move.point)) & move.before.flags
        elif flag := flagged_by(move):
            if not used & flag:
                idle.add(move.number)
            used &= ~flag
    return idle


def _fit(easy: list[Wait]) -> Pace:
    """Least squares without the stalls, which a first, rough fit shows."""
    middle, reach = median(it.ms for it in easy), median(it.distance for it in easy)
    # A long way explains a long wait, so the rough fit allows in proportion to the distance.
    rough = _least_squares(
        [it for it in easy if it.ms <= _stall(middle) * max(1, it.distance / (reach + 2))]
    )
    return _least_squares([it for it in easy if it.ms <= _stall(rough.expected(it))])


def _stall(usual: float) -> float:
    return max(_STALL_TIMES * usual, usual + _LEAST_STALL_MS)


def _least_squares(waits: list[Wait]) -> Pace:
    by_kind: dict[Kind, list[Wait]] = defaultdict(list)
    for wait in waits:
        by_kind[wait.move.played.event.kind].append(wait)
    groups = {kind: some if len(some := by_kind[kind]) >= _FEW else waits for kind in _ACTIONS}
    means = {
        kind: (fmean(it.distance for it in some), fmean(it.ms for it in some))
        for kind, some in groups.items()
    }
    centred = [
        (wait.distance - means[kind][0], wait.ms - means[kind][1])
        for kind, some in by_kind.items()
        for wait in some
    ]
    spread = sum(x * x for x, _ in centred)
    has_slope = len(waits) >= 2 * _FEW and spread >= 1
    slope = max(0, sum(x * y for x, y in centred) / spread) if has_slope else 0
    variance = sum((y - slope * x) ** 2 for x, y in centred) / max(1, len(waits) - 2)
    return Pace(
        by_action={kind: ms - slope * distance for kind, (distance, ms) in means.items()},
        per_cell=slope,
        usual=fmean(wait.ms for wait in waits),
        variance=variance,
        per_cell_variance=variance / spread if has_slope else 0,
    )


def _charges(waits: list[Wait], pace: Pace, idle: set[int]) -> Iterator[Charge]:
    """No millisecond is charged twice."""
    most_wasted = _most([it.ms for it in waits if not it.move.pattern], pace)
    most_flagging = _most(
        [it.ms for it in waits if it.move.played.number in idle and it.move.pattern in EASY], pace
    )
    thought = 0.0  # People click idly while they think, and that time is the next real move's.
    for wait in waits:
        move, parts = wait.move, dict[TimePart, float]()
        if move.pattern is None:
            spent = wait.ms if wait.ms <= most_wasted else pace.usual
            thought += wait.ms - spent
            # The hand had to go that way in any case.
            yield Charge(move, wait.ms, "wasted", max(0, spent - pace.per_cell * wait.approach))
            continue
        expected, waited, thought = max(0, pace.expected(wait)), wait.ms + thought, 0
        ordinary = move.pattern in EASY and waited <= _stall(expected)
        if move.played.number in idle:
            is_usual = move.pattern in EASY and waited <= most_flagging
            parts["flagging"] = waited if is_usual else min(waited, expected)
            ordinary = is_usual
        elif wait.detour and pace.per_cell:
            parts["travel"] = min(waited, pace.per_cell * wait.detour)
        if not ordinary:
            parts[move.pattern] = waited - expected
        for part, ms in parts.items():
            yield Charge(move, round(waited), part, ms)


def _most(waits: list[int], pace: Pace) -> float:
    """The longest that such a click takes without a stall before it."""
    return _stall(max(pace.usual, median(waits) if len(waits) >= _FEW else 0))
