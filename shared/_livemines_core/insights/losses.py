"""What ended a lost game, and whether its board could still have been cleared."""

from .. import view
from ..coach.logic import settle
from ..coach.odds import odds_of
from ..coach.position import Clue, Position, reduced
from ..coach.verdict import judge_click
from ..events import Kind
from ..game import Game
from ..protocol.insights import Cause
from .reading import ReadMove, clues_of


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
    game, grid = game._replace(flags=0), layout.grid
    clues, mines, new = list[Clue](), 0, game.opened
    while game.opened != layout.safe:
        clues = reduced(sorted(clues + clues_of(game, new)), game.opened, mines)
        settled = settle(clues, grid.stride)
        assert settled
        cells, mines, clues = settled.safe, mines | settled.mines, settled.clues
        if not cells:
            odds = odds_of(Position.read(view.rows(game), layout.size.mines))
            cells = odds.safe or 1 << min(odds.risk, key=odds.risk.__getitem__)
        if cells & layout.mines:
            return False
        new = layout.flood(cells, grid.everything ^ game.opened)
        game = game._replace(opened=game.opened | new)
    return True
