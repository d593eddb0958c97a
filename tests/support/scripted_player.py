"""A player with a human pace and at most one planted weakness, whose cost is known."""

from math import dist
from random import Random

from _livemines_core import view
from _livemines_core.coach.logic import propagate, settle
from _livemines_core.coach.odds import odds_of
from _livemines_core.coach.position import Position, reduced, union
from _livemines_core.coach.proof import easiest_proof
from _livemines_core.deal import deal
from _livemines_core.events import Event, Header, Kind
from _livemines_core.game import apply, begin
from _livemines_core.levels import LEVELS

MISTAKES = ("slip", "wrong_chord", "needless_guess")


class ScriptedGame:
    """`weakness` is a part of the time or one of `MISTAKES`. `planted_ms` adds up its pauses.

    A lucky player's forced guesses never hit a mine.
    """

    def __init__(
        self, seed, weakness=None, level="expert", *, pause_ms=900, lucky=False, **header_fields
    ):
        fields = {"id": f"game{seed}", "owner": "owner", "created_at": 0} | header_fields
        self.header = Header(format=1, level=level, size=LEVELS[level], **fields)
        self.layout = deal(self.header.size, 3, 3, Random(seed))
        self.events = [Event(Kind.REVEAL, self.header.created_at, 0, 3, 3, self.layout.bitmap())]
        self.game = apply(begin(self.header), self.events[0])
        self.planted_ms = 0
        self._random, self._grid = Random(f"{seed} {weakness}"), self.layout.grid
        self._weakness, self._pause_ms, self._lucky = weakness, pause_ms, lucky
        self._mines = self._safe = self._thought_ms = 0
        while not self.game.ended:
            self._turn()

    def _turn(self):
        position = Position.read(view.rows(self.game), self.header.size.mines)
        easy, self._mines, _ = propagate(position.clues, 0, self._mines)
        choices = (easy | self._safe) & position.covered or self._think(position)
        cell = self._any(choices) if self._weakness == "travel" else self._nearest(choices)
        if self._weakness in MISTAKES and self._random.random() < 0.03 and self._err(cell, easy):
            return
        if self._weakness == "wasted" and self._random.random() < 0.25:
            self.planted_ms += self._click(Kind.REVEAL, self._nearest(self.game.opened))
        self._open(cell, position)
        if self._weakness == "flagging" and (unflagged := self._mines & ~self.game.flags):
            self.planted_ms += self._click(Kind.FLAG, self._nearest(unflagged))

    def _think(self, position):
        safe = settle(position.clues, self._grid.stride).safe or odds_of(position).safe
        if not safe:
            self._pause_for("guess")
            odds = odds_of(position)
            allowed = self.layout.safe if self._lucky else position.covered
            return 1 << min((at for at in odds.risk if allowed >> at & 1), key=odds.risk.get)
        remembering = position._replace(clues=reduced(position.clues, 0, self._mines))
        proof = easiest_proof(remembering, safe, self._at)
        for step in proof:
            self._pause_for(step.pattern)
        self._mines |= union(step.mines for step in proof)
        self._safe |= proof[-1].safe
        return proof[-1].safe

    def _pause_for(self, pattern):
        if pattern == self._weakness:
            self._thought_ms += self._pause_ms
            self.planted_ms += self._pause_ms

    def _open(self, cell, position):
        """By a flag and a chord where that saves a click."""
        for at, cells, need in position.clues if self._weakness != "flagging" else ():
            mines = cells & self._mines
            unflagged = mines & ~self.game.flags
            saved = (cells ^ mines).bit_count() - unflagged.bit_count() - 1
            if cells & cell and mines.bit_count() == need and saved > 0:
                for point in self._grid.points(unflagged):
                    self._click(Kind.FLAG, self._grid.cell(*point))
                self._click(Kind.CHORD, 1 << at)
                return
        self._click(Kind.REVEAL, cell)

    def _err(self, meant, easy):
        """Tells whether the mistake could be made here."""
        grid, game = self._grid, self.game
        hidden = grid.everything & ~(game.opened | game.flags)
        if self._weakness == "slip":
            cells = grid.spread(meant & easy) & hidden & self.layout.mines
            return cells and self._click(Kind.REVEAL, self._any(cells))
        if self._weakness == "needless_guess":
            cells = hidden & ~grid.spread(game.opened) if easy else 0
            return cells and self._click(Kind.REVEAL, self._any(cells))
        for point in grid.points(grid.spread(meant & easy) & game.opened):
            around = grid.spread(number := grid.cell(*point))
            if (around & hidden & self.layout.mines).bit_count() == 1:
                self._click(Kind.FLAG, meant)
                return self._click(Kind.CHORD, number)
        return False

    @property
    def _at(self):
        return self.events[-1].x, self.events[-1].y

    def _nearest(self, cells):
        return self._grid.cell(*min(self._grid.points(cells), key=lambda it: dist(it, self._at)))

    def _any(self, cells):
        return self._grid.cell(*self._random.choice(self._grid.points(cells)))

    def _click(self, kind, cell):
        """Gives the time that the click took."""
        if self.game.ended:
            return 0
        (point,) = self._grid.points(cell)
        hand_ms = (90 if kind is Kind.CHORD else 150) + 45 * dist(point, self._at)
        ms = round(hand_ms * self._random.lognormvariate(0, 0.25))
        self.events.append(Event(kind, self.game.at + ms + self._thought_ms, 0, *point))
        self.game, self._thought_ms = apply(self.game, self.events[-1]), 0
        return ms
