"""A position with its right answers, and the judging of a move on it."""

from typing import NamedTuple, Self

from .. import view
from ..coach.position import Position
from ..coach.sentences import place
from ..events import KIND_OF_ACTION, Event, Header
from ..game import Game, apply, begin
from ..grid import Cells
from ..layout import Layout
from ..protocol.base import Cell, Point
from ..protocol.coach import DrillPattern
from ..protocol.puzzles import Action
from ..refusal import Refusal
from ..text import Text

_ACTIONS: dict[DrillPattern | None, Action] = {"full": "flag", "chord": "chord"}
_TO_LAYOUT = str.maketrans("F#012345678", "*..........")


class Puzzle(NamedTuple):
    board: list[str]
    """The rows as the player sees them, but with `*` for each covered mine that has no flag."""
    answers: list[Point]
    pattern: DrillPattern | None = None
    """The pattern that a drill names. Any other puzzle asks for a safe cell."""

    @classmethod
    def of(cls, game: Game, answers: Cells, pattern: DrillPattern | None = None) -> Self:
        """Every flag in `game` has to be on a mine."""
        layout = game.facts.layout
        assert layout
        board = [
            "".join("*" if pair == ("#", "*") else pair[0] for pair in zip(*rows, strict=True))
            for rows in zip(view.rows(game), layout.rows(), strict=True)
        ]
        return cls(board, layout.grid.points(answers), pattern)

    @property
    def rows(self) -> list[str]:
        """All of the board that a client may see."""
        return [row.replace("*", "#") for row in self.board]

    @property
    def mines(self) -> int:
        return sum(row.count("*") + row.count("F") for row in self.board)

    @property
    def action(self) -> Action:
        return _ACTIONS.get(self.pattern, "reveal")

    def position(self) -> Position:
        return Position.read(self.rows, self.mines)

    def is_right(self, move: Point | None) -> bool:
        """None gives up. A move that could not be made on this board is refused."""
        if move is None:
            return False
        x, y = move
        width, height = len(self.board[0]), len(self.board)
        if x >= width or y >= height:
            text = Text(
                "puzzles.off_board",
                "That cell is not on the puzzle's board, which is {width} by {height}.",
                width=width,
                height=height,
            )
            raise Refusal("bad_message", text)
        is_open = self.board[y][x].isdigit()
        if is_open and self.action != "chord":
            text = Text(
                "puzzles.open_cell", "Row {row}, column {column} is already open.", **place(move)
            )
            raise Refusal("bad_message", text)
        return move in self.answers

    def outcome(self, answer: Point) -> list[Cell]:
        """The cells that a right answer changes."""
        if self.pattern == "guess":
            return []  # The best guess is right even when it would lose, so it is not played out.
        layout = Layout.from_rows([row.translate(_TO_LAYOUT) for row in self.board])
        position = self.position()
        opened = layout.grid.everything ^ position.covered
        before = game_on(layout)._replace(opened=opened, flags=position.flags)
        after = apply(before, Event(KIND_OF_ACTION[self.action], 0, 0, *answer))
        flagged = after.flags ^ before.flags if self.action == "flag" else 0
        return view.cells(after, after.opened ^ opened | flagged)


def game_on(layout: Layout, start: Point | None = None) -> Game:
    """A game that nobody plays, to which the rules can be applied."""
    header = Header(
        format=1,
        id="puzzle",
        owner="",
        created_at=0,
        level="custom",
        size=layout.size,
        bitmap=layout.bitmap().hex(),
        start=start,
    )
    return begin(header)


def position_of(game: Game) -> Position:
    return Position.read(view.rows(game), game.facts.header.size.mines)
