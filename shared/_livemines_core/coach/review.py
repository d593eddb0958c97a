"""Judging an ended game by what its player could see at each move."""

from collections.abc import Callable, Iterator, Sequence
from statistics import median
from typing import NamedTuple

from .. import view
from ..events import Event, Header, Kind
from ..game import Game, apply, begin
from ..grid import Cells
from ..protocol.base import Point
from ..protocol.coach import Mark, Reason, Review
from ..text import Text
from .odds import odds_of, risk_of_opening, safe_cells
from .position import Position
from .proof import easiest_proof, pattern_proving_mine
from .sentences import fields, percent
from .verdict import judge_click
from .wording import reason_of

_HESITATIONS = 3
_LEAST_HESITATION_MS = 1500
_TIMES_THE_USUAL_GAP = 3


class PlayedMove(NamedTuple):
    number: int
    ms: int
    event: Event
    before: Game
    clicked: Cells  # The cells that the move opened directly, without their floods.

    @property
    def point(self) -> Point:
        return self.event.x, self.event.y

    def position(self) -> Position:
        return Position.read(view.rows(self.before), self.before.facts.header.size.mines)


def review(header: Header, events: Sequence[Event], in_time: Callable[[], bool]) -> Review:
    """The last click is always judged; the other moves for as long as `in_time()` holds."""
    game, moves = played_moves(header, events)
    if game.facts.layout and (exploded := game.opened & game.facts.layout.mines):
        report = _judge_loss(moves[-1], exploded)
    elif game.status == "won":
        text = Text("coach.review.won", "The board was cleared.")
        report = Review(game=header.id, verdict="won", marks=[], **fields(text=text))
    else:
        text = Text(
            "coach.review.unfinished",
            "The game ended before the board was cleared, and no mine was opened.",
        )
        report = Review(game=header.id, verdict="unfinished", marks=[], **fields(text=text))

    for mark in _findings(moves):
        if mark:
            report.marks.append(mark)
        if not in_time():
            report.complete = False
            break
    report.marks.sort(key=lambda mark: mark.move)

    needless = [mark for mark in report.marks if mark.kind == "needless_guess"]
    if report.verdict == "won" and report.complete:
        report = report.model_copy(update=fields(text=_cleared_with(len(needless))))
    missed = (mark.reason.pattern for mark in needless + report.marks if mark.reason)
    if report.move is None:  # A loss is drilled by its last click alone.
        report.drill = next(missed, None)
    return report


def played_moves(header: Header, events: Sequence[Event]) -> tuple[Game, list[PlayedMove]]:
    game = begin(header)
    grid = game.facts.grid
    moves: list[PlayedMove] = []
    for event in events:
        before, game = game, apply(game, event)
        if event.kind <= Kind.CHORD:
            cell = grid.cell(event.x, event.y)
            aimed = grid.spread(cell) if event.kind is Kind.CHORD else cell
            clicked = aimed & (before.opened ^ game.opened)
            moves.append(PlayedMove(len(moves), game.clock_ms, event, before, clicked))
    return game, moves


def _cleared_with(guesses: int) -> Text:
    if not guesses:
        return Text("coach.review.clean", "The board was cleared with no needless guess.")
    return Text(
        "coach.review.guessed",
        (
            "The board was cleared with {count} needless guess.",
            "The board was cleared with {count} needless guesses.",
        ),
        count=guesses,
    )


def _judge_loss(move: PlayedMove, exploded: Cells) -> Review:
    position, game = move.position(), move.before.facts.header.id
    chorded = move.event.kind is Kind.CHORD
    report = judge_click(game, position, move.clicked, move.point, chorded=chorded)
    report.move, report.cell = move.number, position.grid.points(exploded)[0]
    if report.proved_by is not None:
        report.drill = pattern_proving_mine(position, move.clicked)
    return report


def _findings(moves: list[PlayedMove]) -> Iterator[Mark | None]:
    """Yields after each piece of work, so that the caller can stop."""
    yield from _hesitations(moves)
    proved = 0  # A cell that was once proved safe stays so, which spares most of the counting.
    for move in moves:
        if not move.before.opened or not move.clicked & ~proved:
            continue
        position = move.position()
        proved |= safe_cells(position, move.clicked & ~proved)
        guessed = move.clicked & ~proved
        yield _guess(position, move, proved & position.covered) if guessed else None


def _guess(position: Position, move: PlayedMove, safe: Cells) -> Mark:
    risk = risk_of_opening(position, move.clicked)
    if safe:
        text = Text(
            "coach.mark.needless", "A needless guess, at a risk of {risk}.", risk=percent(risk)
        )
    else:
        text = Text("coach.mark.forced", "A forced guess, at a risk of {risk}.", risk=percent(risk))
    return Mark(
        kind="needless_guess" if safe else "forced_guess",
        move=move.number,
        ms=move.ms,
        cell=move.point,
        risk=risk,
        reason=_reason(position, safe, move) if safe else None,
        **fields(text=text),
    )


def _hesitations(moves: list[PlayedMove]) -> Iterator[Mark]:
    # Where the clock runs from the start, the first move has a wait too.
    begun = zip([0, *(move.ms for move in moves)], moves, strict=False)
    waits = [(move.ms - since, move) for since, move in begun if move.before.opened and move.ms]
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
                reason=_reason(position, safe, move) if safe else None,
                **fields(text=_waited(round(wait / 1000, 1), bool(safe))),
            )


def _waited(seconds: float, safe_exists: bool) -> Text:
    if safe_exists:
        return Text(
            "coach.mark.wait", "A {seconds} s wait, with a safe move to find.", seconds=seconds
        )
    return Text(
        "coach.mark.stuck", "A {seconds} s wait, with no safe move to find.", seconds=seconds
    )


def _reason(position: Position, safe: Cells, move: PlayedMove) -> Reason:
    return reason_of(position, easiest_proof(position, safe, move.point))
