"""Each covered cell's exact chance of a mine, from ms_toollib. Call it in a worker process."""

from math import fsum, isclose
from typing import NamedTuple

import ms_toollib

from ..grid import Cells, indices
from ..refusal import Refusal
from ..text import Text
from .counting import arrangements
from .logic import Settled, settle
from .position import Position, union, wrong_total

_HIDDEN = 10
_CODES = {"#": _HIDDEN, "F": _HIDDEN} | {str(digit): digit for digit in range(9)}
TOLERANCE = 1e-9


class Odds(NamedTuple):
    risk: dict[int, float]  # By bit number, for every covered cell.
    safe: Cells
    mines: Cells


def odds_of(position: Position) -> Odds:
    # ms_toollib aborts on some contradictions. Settling the easy cells first catches most of them.
    settled = settle(position.clues, position.grid.stride)
    if settled is None:
        text = Text(
            "coach.impossible.numbers",
            "This position is impossible: its numbers contradict each other.",
        )
        raise Refusal("bad_message", text)
    risk = _count(position, settled)
    safe, mines = settled.safe, settled.mines
    for at, chance in risk.items():
        if chance == 0:
            safe |= 1 << at
        # Just under 1 may be rounding error, so an exact count decides whether it is certain.
        elif chance > 1 - TOLERANCE and (chance >= 1 or not arrangements(position, 1 << at)):
            mines |= 1 << at
    risk |= dict.fromkeys(indices(safe), 0.0) | dict.fromkeys(indices(mines), 1.0)
    return Odds(risk, safe, mines)


def safe_cells(position: Position, wanted: Cells) -> Cells:
    """All the safe cells, or only the easy ones if those include `wanted`, which spares a count."""
    settled = settle(position.clues, position.grid.stride)
    return settled.safe if settled and not wanted & ~settled.safe else odds_of(position).safe


def risk_of_opening(position: Position, cells: Cells) -> float:
    """The chance that any of the cells is a mine."""
    odds = odds_of(position)
    doubtful = cells & ~odds.safe
    if doubtful.bit_count() > 1:
        return 1 - arrangements(position, doubtful) / arrangements(position)
    return odds.risk[doubtful.bit_length() - 1] if doubtful else 0.0


def risk_rows(position: Position, risk: dict[int, float]) -> list[list[float | None]]:
    grid = position.grid
    return [[risk.get(y * grid.stride + x) for x in range(grid.width)] for y in range(grid.height)]


def _count(position: Position, settled: Settled) -> dict[int, float]:
    """The risks of the cells that are not settled yet."""
    unsettled = indices(position.covered & ~(settled.safe | settled.mines))
    left = position.total - settled.mines.bit_count()
    if not 0 <= left <= len(unsettled) or (settled.clues and left in (0, len(unsettled))):
        raise wrong_total(position.total)
    if not settled.clues:
        return {at: left / len(unsettled) for at in unsettled}

    grid = position.grid
    codes = [_CODES[character] for character in position.characters]
    board = [codes[y * grid.stride : y * grid.stride + grid.width] for y in range(grid.height)]
    try:
        rows, (least, _, most) = ms_toollib.cal_probability_onboard(board, position.total)
    except RuntimeError:
        raise wrong_total(position.total) from None
    if not least <= position.total <= most:  # ms_toollib would quietly use the nearest count.
        raise wrong_total(position.total)
    risk = {at: rows[at // grid.stride][at % grid.stride] for at in unsettled}
    _verify(position, settled, risk, left)
    return risk


def _verify(position: Position, settled: Settled, risk: dict[int, float], left: int) -> None:
    """Refuse estimates: exact odds add up to every number and to the counter."""
    sums = [(fsum(risk[at] for at in indices(cells)), need) for _, cells, need in settled.clues]
    if not isclose(fsum(risk.values()), left, abs_tol=1e-6):
        raise wrong_total(position.total)
    if not all(isclose(found, need, abs_tol=1e-6) for found, need in sums):
        text = Text(
            "coach.too_costly",
            (
                "A position with {count} undecided cell on its rim is too costly to count.",
                "A position with {count} undecided cells on its rim is too costly to count.",
            ),
            count=union(clue.cells for clue in settled.clues).bit_count(),
        )
        raise Refusal("unavailable", text)
