"""What ended a lost game, and whether its board could still have been cleared."""

from .. import view
from ..coach.logic import settle
from ..coach.odds import odds_of
from ..coach.position import Position
from ..coach.verdict import judge_click
from ..events import Kind
from ..game import Game
from ..grid import Cells
from ..protocol.insights import Cause
from .reading import ReadMove


def cause_of(fatal: ReadMove) -> Cause:
    """It divides the review's blunders further, and agrees with it on poor guesses and luck."""
    move, position = fatal.played, fatal.played.position()
    chorded = move.event.kind is Kind.CHORD
    review = judge_click("", position, move.clicked, move.point, chorded=chorded)
    if review.verdict == "bad_luck":
        return "poor_guess" if review.poor_guess else "luck"
    if chorded:
        return "wrong_chord"
    # The hand missed an easy move by one cell, or used the wrong button on a plain mine.
    if position.grid.spread(move.clicked) & fatal.easy or move.clicked & fatal.known:
        return "slip"
    return "misread" if review.risk == 1 else "needless_guess"


def careful_play_wins(game: Game) -> bool:
    """Plays on from here on the same mines, and guesses the safest cell only when it has to."""
    layout = game.facts.layout
    assert layout
    opened = game.opened
    while opened != layout.safe:
        rows = view.rows(game._replace(opened=opened, flags=0))
        cells = _careful_move(Position.read(rows, layout.size.mines))
        if cells & layout.mines:
            return False
        opened |= layout.flood(cells, layout.grid.everything ^ opened)
    return True


def _careful_move(position: Position) -> Cells:
    settled = settle(position.clues, position.grid.stride)
    if settled and settled.safe:
        return settled.safe
    odds = odds_of(position)
    return odds.safe or 1 << min(odds.risk, key=odds.risk.__getitem__)
