"""The replay of an ended game."""

from base64 import b64encode
from collections.abc import Iterable

from . import view
from .events import ACTIONS, Action, Event, Header, Kind
from .formats.mbf import write_mbf
from .game import Game, apply, begin
from .protocol.base import Cell, Person
from .protocol.replays import Replay
from .result import result_of
from .sorts import flags_of
from .stats import difficulty
from .team import colors_of


class ReplayBuilder:
    """Takes a log's events in as many portions as the caller likes."""

    def __init__(self, header: Header) -> None:
        self.game: Game = begin(header)
        self._start = view.rows(self.game)
        self._moves: list[tuple[int, Action, int, int]] = []
        self._seats: list[int] = []
        self._frames: list[list[Cell]] = []
        self._given = self.game.opened  # What a racer against this game finds open.
        self._race_from_ms: int | None = None
        self._pauses: list[tuple[int, int]] = []
        self._paused_ms = 0

    def extend(self, events: Iterable[Event]) -> None:
        for event in events:
            before, self.game = self.game, apply(self.game, event)
            shown = view.cells(self.game, view.changed(before, self.game))
            if event.kind <= Kind.CHORD:
                self._time(event)
                self._moves.append((self.game.clock_ms, ACTIONS[event.kind], event.x, event.y))
                self._seats.append(event.seat)
                self._frames.append(shown)
            elif self._frames:
                self._frames[-1] += shown

    def _time(self, move: Event) -> None:
        game, layout = self.game, self.game.facts.layout
        if layout and game.opened and not self._given:
            self._given = layout.flood(layout.grid.cell(move.x, move.y), layout.grid.everything)
        if self._race_from_ms is None and game.opened & ~self._given:
            self._race_from_ms = game.clock_ms
        if waited := game.elapsed_at(game.at) - game.clock_ms - self._paused_ms:
            self._pauses.append((len(self._moves), waited))
            self._paused_ms += waited

    def replay(self, people: list[Person]) -> Replay | None:
        """None until the board is no longer a secret."""
        game = self.game
        header, layout, ended_at = game.facts.header, game.facts.layout, game.facts.ended_at
        if ended_at is None or game.facts.sealed or layout is None:
            return None
        board = difficulty(layout, game.opened)
        # Not validated: checking our own 20,000 frames would stall every other player.
        return Replay.model_construct(
            game=header.id,
            width=header.size.width,
            height=header.size.height,
            layout=layout.rows(),
            moves=self._moves,
            status=game.status,
            time_ms=game.clock_ms,
            race_from_ms=self._race_from_ms or 0,
            pauses=self._pauses,
            rules=header.rules,
            bbbv=board.bbbv,
            openings=board.openings,
            islands=board.islands,
            level=header.level,
            mines=header.size.mines,
            mode=header.mode,
            **flags_of(header.sort),
            ended_at=ended_at,
            players=people,
            colors=colors_of(game),
            origin=header.origin,
            seats=self._seats,
            start=self._start,
            frames=self._frames,
            result=result_of(game, board),
            mbf=b64encode(write_mbf(layout)).decode(),
        )
