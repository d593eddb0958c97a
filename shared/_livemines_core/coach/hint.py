"""Advice on one position, in the stages that a player asks for."""

from collections.abc import Sequence

from ..grid import indices
from ..protocol.base import Point
from ..protocol.coach import Advice, Area, Guess
from .odds import Odds, odds_of, risk_rows
from .position import Position, place
from .proof import easiest_proof
from .strategy import best_guess, first_click
from .wording import percent, reason_of


def advise(rows: Sequence[str], mines: int, near: Point | None = None) -> Advice:
    position = Position.read(rows, mines)
    odds = odds_of(position)
    if odds.safe:
        reason = reason_of(position, easiest_proof(position, odds.safe, near or (0, 0)))
        advice = _advice(position, odds, "There is a safe move.", reason.text)
        advice.pattern, advice.reason = reason.pattern, reason
        return _looking_at(position, advice, reason.numbers + reason.safe)
    if odds.mines == position.covered:
        done = "Every covered cell is a mine, so the board is cleared."
        return _advice(position, odds, "There is nothing left to open.", done)
    guess = guess_of(position, odds)
    text = (
        f"No cell is certainly safe, and the best guess is {place(guess.cell)}, "
        f"where the chance of a mine is {percent(guess.risk)}."
    )
    advice = _advice(position, odds, "There is no safe move: you have to guess.", text)
    advice.guess = guess
    return _looking_at(position, advice, [guess.cell])


def advise_before_deal(rows: Sequence[str], mines: int) -> Advice:
    position = Position.read(rows, mines)
    odds = Odds(dict.fromkeys(indices(position.covered), 0.0), position.covered, 0)
    text = "The mines are dealt after the first click, so it is always safe and opens an area."
    advice = _advice(position, odds, "The first click is always safe.", text)
    advice.guess = Guess(cell=first_click(position.grid), risk=0)
    advice.wrong_flags = []
    return _looking_at(position, advice, [advice.guess.cell])


def guess_of(position: Position, odds: Odds) -> Guess:
    at = best_guess(position, odds)
    return Guess(cell=position.point(at), risk=odds.risk[at])


def _advice(position: Position, odds: Odds, verdict: str, text: str) -> Advice:
    points = position.grid.points
    return Advice(
        probability=risk_rows(position, odds.risk),
        safe=points(odds.safe),
        mines=points(odds.mines),
        pattern="guess",
        text=text,
        safe_exists=bool(odds.safe),
        verdict=verdict,
        where="",
        wrong_flags=points(odds.safe & position.flags),
    )


def _looking_at(position: Position, advice: Advice, cells: list[Point]) -> Advice:
    """Frame the cells with a margin, so that the frame does not give the answer away."""
    xs, ys = zip(*cells, strict=True)
    left, right = max(min(xs) - 1, 0), min(max(xs) + 2, position.grid.width)
    top, bottom = max(min(ys) - 1, 0), min(max(ys) + 2, position.grid.height)
    advice.look = Area(x=left, y=top, width=right - left, height=bottom - top)
    counter = ", and at the mine counter" if advice.pattern == "counter" else ""
    advice.where = f"Look at rows {top + 1} to {bottom}, columns {left + 1} to {right}{counter}."
    return advice
