"""Hard boards: they need no guess, but simple logic stalls on them.

Under one random board in a hundred stalls twice, so the stalls are made one after another. Mines
that no open cell touches can move without changing anything that the player has seen so far.
"""

from random import Random, SystemRandom

import ms_toollib

from ..deal import deal
from ..fairness import LEAST_BBBV
from ..grid import Cells, indices
from ..layout import Layout
from ..levels import LEVELS, RankedLevel, Size
from ..stats import difficulty
from .stalls import Progress, numbers_prove_a_cell, past_stall, play_out, simple_logic

LEAST_STALLS: dict[RankedLevel, int] = {"beginner": 1, "intermediate": 2, "expert": 3}

# These were fitted to measurements of the time that a search takes.
_TRIES_FOR_A_STALL, _TRIES_FOR_THE_END = 150, 60  # After these, the search starts over.
_TRIES_AT_ONE_PLACE = 30
_LEAST_RIM, _AMPLE_RIM = 5, 8  # A shorter rim has too few numbers for a deep proof.
_ROOM_FOR_A_STALL = 0.2  # The share of the safe cells that each later stall needs.


def deal_hard(size: Size, x: int, y: int, random: Random | None = None) -> bytes:
    """The bitmap of a proved hard board that opens at (x, y), and whose win can be ranked.

    Call it in a worker process: ms_toollib, which judges every no-guess board, has the last word.
    """
    (level,) = (level for level in LEVELS if LEVELS[level] == size)
    random = random or SystemRandom()
    while True:
        dealt = deal(size, x, y, random)
        start, stalls = Progress(dealt.grid.cell(x, y)), LEAST_STALLS[level]
        stalling = _with_stalls(dealt, start, stalls, random)
        layout = stalling and _without_guesses(stalling, start, stalls, random)
        if (
            layout
            and difficulty(layout).bbbv >= LEAST_BBBV[level]
            and ms_toollib.is_solvable(layout.numbers(), y, x)
        ):
            return layout.bitmap()


def _with_stalls(layout: Layout, start: Progress, stalls: int, random: Random) -> Layout | None:
    seen = start.opened
    for later in reversed(range(stalls)):
        room = later * _ROOM_FOR_A_STALL * layout.safe.bit_count()
        unseen = layout.grid.everything ^ layout.grid.spread(seen)
        if not (found := _next_stall(layout, start, unseen, room, random)):
            return None
        layout, stall = found
        seen, start = stall.opened, past_stall(layout, stall)
    return layout


def _next_stall(
    layout: Layout, start: Progress, unseen: Cells, room: float, random: Random
) -> tuple[Layout, Progress] | None:
    """Find a place where simple logic stops, and move mines there until deeper logic goes on."""
    grid, trial = layout.grid, layout
    rim = longest = 0
    for attempt in range(1, _TRIES_FOR_A_STALL):
        stop = simple_logic(trial, start)
        if (trial.safe ^ stop.opened).bit_count() > room:
            if numbers_prove_a_cell(trial, stop):
                return trial, stop
            cells = grid.spread(stop.opened) & stop.unknown(grid)
            if (length := min(cells.bit_count(), _AMPLE_RIM)) >= longest:
                layout, rim, longest = trial, cells, length
        if longest < _LEAST_RIM or attempt % _TRIES_AT_ONE_PLACE == 0:
            trial, longest = _shuffled(layout, unseen, random), 0
        else:
            trial = _changed_near(layout, rim, unseen, random)
    return None


def _without_guesses(layout: Layout, start: Progress, stalls: int, random: Random) -> Layout | None:
    """Move mines where a guess is needed. Each trial is played from the start, which proves it."""
    grid, trial, furthest = layout.grid, layout, start
    movable = grid.everything ^ grid.spread(start.opened)
    for _ in range(_TRIES_FOR_THE_END):
        count, end = play_out(trial, start)
        if count >= stalls and end.opened.bit_count() >= furthest.opened.bit_count():
            if end.opened == trial.safe:
                return trial
            layout, furthest = trial, end
        unknown = furthest.unknown(grid)
        rim = unknown & grid.spread(furthest.opened)
        trial = _changed_near(layout, rim or unknown, movable, random)
    return None


def _changed_near(layout: Layout, place: Cells, movable: Cells, random: Random) -> Layout:
    """Shuffle a patch by the place, with a few cells from anywhere so that its count can change."""
    spread = layout.grid.spread
    near = indices(spread(place) & movable)
    for _ in near:
        cells = spread(1 << random.choice(near))
        for at in random.choices(range(movable.bit_length()), k=3):
            cells |= 1 << at
        if (changed := _shuffled(layout, cells & movable, random)).mines != layout.mines:
            return changed
    return layout


def _shuffled(layout: Layout, cells: Cells, random: Random) -> Layout:
    places = random.sample(indices(cells), (layout.mines & cells).bit_count())
    return Layout(layout.grid, layout.mines & ~cells | sum(1 << at for at in places))
