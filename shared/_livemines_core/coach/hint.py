"""Advice on one position, in the stages that a player asks for."""

from collections.abc import Sequence

from ..grid import indices
from ..protocol.base import Point
from ..protocol.coach import Advice, Area, Guess
from ..text import Text
from .guess_advice import GuessAdvice
from .odds import Odds, odds_of, risk_rows
from .position import Position
from .proof import easiest_proof
from .sentences import fields, paragraph, percent, place
from .strategy import first_click
from .wording import explain, reason_of


def advise(rows: Sequence[str], mines: int, near: Point | None = None) -> Advice:
    position = Position.read(rows, mines)
    odds = odds_of(position)
    if odds.safe:
        return _safe_move(position, odds, near or (0, 0))
    if odds.mines == position.covered:
        verdict = Text("coach.cleared.verdict", "There is nothing left to open.")
        text = Text("coach.cleared", "Every covered cell is a mine, so the board is cleared.")
        return _advice(position, odds, verdict, text)
    best = GuessAdvice(position, odds)
    guess = best.guess
    verdict = Text("coach.guess.verdict", "There is no safe move: you have to guess.")
    text = Text(
        "coach.guess",
        "No cell is certainly safe, and the best guess is row {row}, column {column}, "
        "where the chance of a mine is {risk}.",
        risk=percent(guess.risk),
        **place(guess.cell),
    )
    text = paragraph(text, best.why(), best.urging(), best.chance())
    advice = _advice(position, odds, verdict, text)
    advice.guess = guess
    return _looking_at(position, advice, [guess.cell])


def advise_before_deal(rows: Sequence[str], mines: int) -> Advice:
    position = Position.read(rows, mines)
    odds = Odds(dict.fromkeys(indices(position.covered), 0.0), position.covered, 0)
    verdict = Text("coach.first.verdict", "The first click is always safe.")
    text = Text(
        "coach.first",
        "The mines are dealt after the first click, so it is always safe and opens an area.",
    )
    advice = _advice(position, odds, verdict, text)
    advice.guess = Guess(cell=first_click(position.grid), risk=0)
    advice.wrong_flags = []
    return _looking_at(position, advice, [advice.guess.cell])


def _safe_move(position: Position, odds: Odds, near: Point) -> Advice:
    proof = easiest_proof(position, odds.safe, near)
    text = explain(position, proof)
    if proof[-1].safe & position.flags:
        text = paragraph(text, Text("coach.wrong_flag", "A flag there is wrong."))
    advice = _advice(position, odds, Text("coach.safe.verdict", "There is a safe move."), text)
    reason = reason_of(position, proof)
    advice.pattern, advice.reason = reason.pattern, reason
    return _looking_at(position, advice, reason.numbers + reason.safe)


def _advice(position: Position, odds: Odds, verdict: Text, text: Text) -> Advice:
    points = position.grid.points
    return Advice(
        probability=risk_rows(position, odds.risk),
        safe=points(odds.safe),
        mines=points(odds.mines),
        pattern="guess",
        safe_exists=bool(odds.safe),
        where="",
        wrong_flags=points(odds.safe & position.flags),
        **fields(verdict=verdict, text=text),
    )


def _looking_at(position: Position, advice: Advice, cells: list[Point]) -> Advice:
    """Frame the cells with a margin, so that the frame does not give the answer away."""
    xs, ys = zip(*cells, strict=True)
    left, right = max(min(xs) - 1, 0), min(max(xs) + 2, position.grid.width)
    top, bottom = max(min(ys) - 1, 0), min(max(ys) + 2, position.grid.height)
    advice.look = Area(x=left, y=top, width=right - left, height=bottom - top)
    where = Text(
        "coach.where",
        "Look at rows {first_row} to {last_row}, columns {first_column} to {last_column}.",
        first_row=top + 1,
        last_row=bottom,
        first_column=left + 1,
        last_column=right,
    )
    if advice.pattern == "counter":
        where = paragraph(where, Text("coach.where.counter", "Look at the mine counter too."))
    return advice.model_copy(update=fields(where=where))
