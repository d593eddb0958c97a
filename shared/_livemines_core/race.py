"""A race's record and its rules. Each racer's play is an ordinary game. This is a stored format."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel

from .game import Game
from .levels import RankedLevel
from .protocol.races import RaceStatus
from .refusal import Refusal
from .text import Text

LEAST_SEATS = 2
MOST_SEATS = 50
_SEAT_KEPT_MS = 60_000


class Seat(BaseModel):
    player: str
    seen_at: int  # When a node last saw them connected.
    pace: float | None = None  # Moves a second, if the server itself plays this seat.
    score: int = 0
    game: str | None = None
    place: int | None = None


class Race(BaseModel):
    format: Literal[1]
    id: str
    level: RankedLevel
    no_guess: bool
    listed: bool
    open_boards: bool
    seats: list[Seat]
    status: RaceStatus = "lobby"
    round: int = 0
    removed: list[str] = []
    starts_at: int = 0
    bitmap: str = ""
    start: tuple[int, int] = (0, 0)

    @property
    def under_way(self) -> bool:
        return self.status in ("countdown", "running")

    def seat_of(self, player: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    def host(self, present_since: int) -> str:
        """The earliest player who is still here, so that leaving hands the race on."""
        players = [seat for seat in self.seats if seat.pace is None]
        here = [seat for seat in players if seat.seen_at >= present_since]
        return (here or players)[0].player if players else ""

    def check_between_rounds(self) -> None:
        if self.under_way:
            raise Refusal(
                "forbidden",
                Text("races.started", "The race has started. Wait for this round to end."),
            )

    def join(self, player: str, now: int, pace: float | None = None) -> None:
        if seat := self.seat_of(player):
            seat.seen_at = now
            return
        if player in self.removed:
            raise Refusal(
                "forbidden", Text("races.removed", "The host removed you from this race.")
            )
        self.check_between_rounds()
        if len(self.seats) >= MOST_SEATS:
            self._drop_long_gone(now)
        if len(self.seats) >= MOST_SEATS:
            raise Refusal(
                "forbidden",
                Text("races.full", "The race is full: it has {most} players.", most=MOST_SEATS),
            )
        self.seats.append(Seat(player=player, seen_at=now, pace=pace))

    def leave(self, player: str) -> None:
        if seat := self.seat_of(player):
            if seat.game:
                seat.seen_at = 0  # Their result stays in the standings until the next round.
            else:
                self.seats.remove(seat)

    def remove(self, player: str) -> None:
        seat = self.seat_of(player)
        if seat is None:
            raise Refusal(
                "not_found", Text("races.no_seat", "That player has no seat in this race.")
            )
        self.seats.remove(seat)
        if seat.pace is None:
            self.removed.append(player)

    def count_down(self, now: int, starts_at: int, bitmap: str, start: tuple[int, int]) -> None:
        self.check_between_rounds()
        self._drop_long_gone(now)
        if len(self.seats) < LEAST_SEATS:
            raise Refusal(
                "forbidden",
                Text("races.too_few", "A race needs two players. Share its link, or add a bot."),
            )
        self.status, self.round = "countdown", self.round + 1
        self.starts_at, self.bitmap, self.start = starts_at, bitmap, start
        for seat in self.seats:
            seat.game = seat.place = None

    def finish(self, games: Mapping[str, Game]) -> None:
        """Winners by time, then the rest by how far they got. A sole first place scores."""
        marks = [_mark(games.get(seat.player)) for seat in self.seats]
        for seat, mark in zip(self.seats, marks, strict=True):
            seat.place = 1 + sum(other < mark for other in marks)
            seat.score += seat.place == 1 and marks.count(mark) == 1
        self.status = "finished"

    def _drop_long_gone(self, now: int) -> None:
        self.seats = [s for s in self.seats if s.pace or now - s.seen_at < _SEAT_KEPT_MS]


def _mark(game: Game | None) -> tuple[float, int]:
    if game is None:
        return 0, 0
    return -game.progress, game.elapsed_at(game.at) if game.status == "won" else 0
