"""Counts a board's stalls by the letter of the rules. It shares no logic with the generator."""

from _livemines_core.coach.odds import odds_of
from _livemines_core.coach.position import Position
from tests.core.coach.brute_force import around, cells, picture


def stalls_in(layout, first):
    """The rows at each stall. It fails if the board needs a guess."""
    width, height, mines = len(layout[0]), len(layout), set(cells(layout, "*"))
    opened, known, stalls = {tuple(first)}, set(), []
    while True:
        simple_play(width, height, mines, opened, known)
        if len(opened) + len(mines) == width * height:
            return stalls
        stalls.append(rows := picture(width, height, mines, opened))
        position = Position.read(rows, len(mines))
        odds = odds_of(position)
        assert odds.safe, rows
        opened |= set(position.grid.points(odds.safe))
        known |= set(position.grid.points(odds.mines))


def simple_play(width, height, mines, opened, known):
    """Adds to `opened` and `known` all that follows from one number at a time, or from two."""
    board = {(x, y) for x in range(width) for y in range(height)}
    while True:
        unknown = board - opened - known
        clues = [
            (near, len(around(cell) & mines) - len(around(cell) & known))
            for cell in opened
            if (near := around(cell) & unknown)
        ]
        safe, found = set(), set()
        for a, a_needs in clues:
            for b, b_needs in [(set(), 0), *clues]:  # With an empty clue, it is one number alone.
                if a_needs - b_needs == len(a - b):
                    found |= a - b
                    safe |= b - a
            if not a_needs:
                safe |= a
        if not (safe or found):
            return
        opened |= safe
        known |= found
