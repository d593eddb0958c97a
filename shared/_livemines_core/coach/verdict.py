"""The verdict on a losing click: a blunder, a poor guess or bad luck."""

from ..grid import Cells
from ..protocol.base import Point
from ..protocol.coach import Review
from ..text import Text
from .guess_advice import GuessAdvice
from .odds import TOLERANCE, odds_of, risk_of_opening
from .position import Position
from .proof import easiest_proof, numbers_proving_mine
from .sentences import fields, paragraph, percent, place
from .wording import reason_of


def judge_click(
    game: str, position: Position, clicked: Cells, near: Point, *, chorded: bool
) -> Review:
    odds, risk = odds_of(position), risk_of_opening(position, clicked)
    report = Review(game=game, verdict="blunder", text="", risk=risk, marks=[])
    if risk == 1 and not chorded:
        numbers = numbers_proving_mine(position, clicked)
        report.proved_by = [position.point(clue.at) for clue in numbers]
    if odds.safe:
        report.reason = reason = reason_of(position, easiest_proof(position, odds.safe, near))
        report.drill = "chord" if chorded else reason.pattern
        safe = Text(
            "coach.loss.safe", "Row {row}, column {column} was safe.", **place(reason.safe[0])
        )
        return report.model_copy(update=fields(text=paragraph(_blunder(risk, chorded), safe)))

    advice = GuessAdvice(position, odds)
    report.guess = best = advice.guess
    better = Text(
        "coach.loss.better",
        "No cell was safe, but the best guess was row {row}, column {column}, at {risk}.",
        risk=percent(best.risk),
        **place(best.cell),
    )
    if risk == 1:
        report.drill = "chord" if chorded else "guess"
        text = paragraph(_blunder(risk, chorded), better, advice.why())
    elif advice.is_poor(clicked):
        report.verdict, report.poor_guess, report.drill = "bad_luck", True, "guess"
        poor = Text(
            "coach.loss.poor_guess",
            "A poor guess: the chance of a mine was {risk}.",
            risk=percent(risk),
        )
        text = paragraph(poor, better, advice.comparison(clicked) or advice.why())
    else:
        report.verdict = "bad_luck"
        text = _bad_luck(risk, min(odds.risk.values()))
    return report.model_copy(update=fields(text=text))


def _blunder(risk: float, chorded: bool) -> Text:
    if chorded:
        return Text("coach.loss.chord", "A blunder: the chord trusted a wrong flag.")
    if risk == 1:
        return Text("coach.loss.certain", "A blunder: that cell was certainly a mine.")
    return Text(
        "coach.loss.needless",
        "A blunder: the chance of a mine there was {risk}.",
        risk=percent(risk),
    )


def _bad_luck(risk: float, least: float) -> Text:
    if risk > least + TOLERANCE:
        return Text(
            "coach.loss.sound",
            "Bad luck: no cell was safe, and the chance of a mine was {risk}. "
            "No other guess was clearly better.",
            risk=percent(risk),
        )
    return Text(
        "coach.loss.best",
        "Bad luck: no cell was safe, and the chance of a mine was {risk}, "
        "the best odds on the board.",
        risk=percent(risk),
    )
