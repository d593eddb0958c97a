"""Judging an ended game by what its player could see at each move."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from .. import view
from ..events import Event, Header, Kind
from ..game import Game, apply, begin
from ..grid import Cells
from ..protocol.base import Point
from ..protocol.coach import Mark, Reason, Review
from .hint import guess_of
from .logic import settle
from .odds import TOLERANCE, odds_of, risk_of_opening
from .position import Position, place
from .proof import easiest_proof
from .wording import percent, reason_of

_HESITATIONS = 3
_LEAST_HESITATION_MS = 1500
_TIMES_THE_USUAL_GAP = 3


class _Move(NamedTuple):
    number: int
    ms: int
    event: Event
    before: Game
    clicked: Cells  # What it opened itself, leaving out the flood.

    @property
    def point(self) -> Point:
        return self.event.x, self.event.y

    def position(self) -> Position:
        return Position.read(view.rows(self.before), self.before.facts.header.size.mines)


def review(header: Header, events: Sequence[Event], in_time: Callable[[], bool]) -> Review:
    """The last click is always judged; the other moves for as long as `in_time()` holds."""
    game, moves = _play(header, events)
    if game.facts.layout and (exploded := game.opened & game.facts.layout.mines):
        report = _judge_loss(moves[-1], exploded)
    elif game.status == "won":
        report = Review(game=header.id, verdict="won", text="The board was cleared.", marks=[])
    else:
        text = "The game ended before the board was cleared, and no mine was opened."
        report = Review(game=header.id, verdict="unfinished", text=text, marks=[])

    for mark in _findings(moves):
        if mark:
            report.marks.append(mark)
        if not in_time():
            report.complete = False
            break
    report.marks.sort(key=lambda mark: mark.move)

    needless = [mark for mark in report.marks if mark.kind == "needless_guess"]
    if report.verdict == "won" and report.complete:
        count = {0: "no needless guess", 1: "1 needless guess"}.get(len(needless))
        report.text = f"The board was cleared with {count or f'{len(needless)} needless guesses'}."
    missed = (mark.reason.pattern for mark in needless + report.marks if mark.reason)
    report.drill = report.drill or next(missed, None)
    return report


def _play(header: Header, events: Sequence[Event]) -> tuple[Game, list[_Move]]:
    game = begin(header)
    grid = game.facts.grid
    moves: list[_Move] = []
    for event in events:
        before, game = game, apply(game, event)
        if event.kind <= Kind.CHORD:
            cell = grid.cell(event.x, event.y)
            aimed = grid.spread(cell) if event.kind is Kind.CHORD else cell
            clicked = aimed & (before.opened ^ game.opened)
            moves.append(_Move(len(moves), game.clock_ms, event, before, clicked))
    return game, moves


def _judge_loss(move: _Move, exploded: Cells) -> Review:
    position = move.position()
    odds, risk = odds_of(position), risk_of_opening(position, move.clicked)
    report = Review(
        game=move.before.facts.header.id,
        verdict="blunder",
        text="",
        move=move.number,
        cell=position.grid.points(exploded)[0],
        risk=risk,
        marks=[],
    )
    chorded = move.event.kind is Kind.CHORD
    if chorded:
        fault = "the chord trusted a wrong flag"
    elif risk == 1:
        fault = "that cell was certainly a mine"
    else:
        fault = f"the chance of a mine there was {percent(risk)}"

    if odds.safe:
        report.reason = reason = _reason(position, odds.safe, move)
        report.drill = "chord" if chorded else reason.pattern
        report.text = f"A blunder: {fault}, and {place(reason.safe[0])} was safe."
        return report
    report.guess = best = guess_of(position, odds)
    better = f"the best guess was {place(best.cell)}, at {percent(best.risk)}"
    if risk == 1:
        report.drill = "chord" if chorded else "guess"
        report.text = f"A blunder: {fault}; no cell was safe, and {better}."
        return report
    report.verdict = "bad_luck"
    report.text = f"Bad luck: no cell was safe, and the chance of a mine was {percent(risk)}"
    if risk > best.risk + TOLERANCE:
        report.drill = "guess"
        report.text += f", though {better}."
    else:
        report.text += ", the best odds on the board."
    return report


def _findings(moves: list[_Move]) -> Iterator[Mark | None]:
    """Yields after each piece of work, so that the caller can stop."""
    yield from _hesitations(moves)
    proved = 0  # A cell that was once proved safe stays so, which spares most of the counting.
    for move in moves:
        if not move.before.opened or not move.clicked & ~proved:
            continue
        position = move.position()
        if settled := settle(position.clues, position.grid.stride):
            proved |= settled.safe
        if move.clicked & ~proved:
            proved |= odds_of(position).safe
        guessed = move.clicked & ~proved
        yield _guess(position, move, proved & position.covered) if guessed else None


def _guess(position: Position, move: _Move, safe: Cells) -> Mark:
    risk = risk_of_opening(position, move.clicked)
    return Mark(
        kind="needless_guess" if safe else "forced_guess",
        move=move.number,
        ms=move.ms,
        cell=move.point,
        risk=risk,
        text=f"A {'needless' if safe else 'forced'} guess, at a risk of {percent(risk)}.",
        reason=_reason(position, safe, move) if safe else None,
    )


def _hesitations(moves: list[_Move]) -> Iterator[Mark]:
    waits = [(move.ms - last.ms, move) for last, move in pairwise(moves) if move.before.opened]
    if not waits:
        return
    least = max(_LEAST_HESITATION_MS, _TIMES_THE_USUAL_GAP * median(wait for wait, _ in waits))
    for wait, move in sorted(waits, key=lambda each: -each[0])[:_HESITATIONS]:
        if wait >= least:
            position = move.position()
            safe = odds_of(position).safe
            yield Mark(
                kind="hesitation",
                move=move.number,
                ms=move.ms,
                cell=move.point,
                waited_ms=wait,
                text=f"A {wait / 1000:.1f} s wait, with {'a' if safe else 'no'} safe move to find.",
                reason=_reason(position, safe, move) if safe else None,
            )


def _reason(position: Position, safe: Cells, move: _Move) -> Reason:
    return reason_of(position, easiest_proof(position, safe, move.point))
