"""A race's record and its rules. Each racer's play is an ordinary game. This is a stored format.

An event is a race with `rounds`, and a quick match is a `hostless` one with two seats.
"""

from collections.abc import Container, Mapping
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, model_validator

from .calendar import day_of
from .levels import RankedLevel
from .protocol.races import Out, RaceStatus
from .race_scoring import Mark, Placing, Round, Run, places, points
from .refusal import Refusal
from .sorts import Sort, sort_of
from .text import Text

LEAST_SEATS = 2
MOST_SEATS = 200
RATED_PER_DAY = 10  # Of one pair's matches.
_SEAT_KEPT_MS = 60_000
_LATE_START_MS = 1000
_LATECOMER_MS = 10_000
_IN_FLIGHT_MS = 250  # For a move that was made in time to reach its log.


class Timing(NamedTuple):
    """The settings of the node that made the race, so that every node judges it alike."""

    countdown_ms: int = 3000
    longest_ms: int = 900_000
    idle_ms: int = 90_000
    away_ms: int = 10_000


class Seat(BaseModel):
    model_config = ConfigDict(extra="allow")

    player: str
    seen_at: int  # When they were last known to be connected, or 0 once they have left.
    connected: bool = False
    pace: float | None = None  # Moves a second, if the server itself plays this seat.
    ladder_bot: str | None = None  # Then the pace is in the ladder's effort, not in moves.
    score: int = 0  # Rounds won.
    points: int = 0
    wants_rematch: bool = False
    rating: int | None = None  # In a quick match.
    provisional: bool = False

    # The latest round.
    game: str | None = None
    out: Out | None = None  # Why the race ended their game, or was about to.
    run: Run | None = None  # This and the next two are set when the round finishes.
    place: int | None = None
    gained: int | None = None
    rating_change: int | None = None  # Set a moment later.

    @property
    def left(self) -> bool:
        return self.seen_at == 0

    def is_away(self, present_since: int) -> bool:
        return self.pace is None and not self.connected and self.seen_at < present_since


class Race(BaseModel):
    model_config = ConfigDict(extra="allow")  # A newer node's fields outlive an edit by this one.

    format: Literal[1]
    id: str
    level: RankedLevel  # Of the latest round.
    no_guess: bool
    hard: bool = False
    listed: bool
    open_boards: bool
    seats: list[Seat]
    removed: list[str] = []
    name: str | None = None
    code: str | None = None
    most_seats: int = MOST_SEATS
    rated: bool = False  # The latest round.
    rated_left: int | None = None  # In a quick match: the rounds still to be rated on `rated_day`.
    rated_day: str = ""
    timing: Timing = Timing()
    clock_steps: int = 0  # The sum of the shared clock's steps that its times allow for.

    hosted_by: str | None = None  # A host who stays one while away, and needs no seat.
    hostless: bool = False

    rounds: int | None = None  # Without a number, it goes on for as long as there are rematches.
    levels: list[RankedLevel] = []  # By round. The last one holds for any further rounds.
    limit_ms: int | None = None
    first_move_ms: int | None = None  # A racer who makes no move in this time voids the round.
    pause_ms: int = 0
    begins_at: int | None = None  # When the next countdown begins by itself.
    held: bool = False
    start_missed: bool = False  # Its time came with too few racers, so it waits for another.
    over: bool = False
    finished_rounds: dict[int, int] = {}  # When each started, by which its result is stored.

    # The latest round.
    status: RaceStatus = "lobby"
    round: int = 0
    starts_at: int = 0  # This also names the round, so a step of the clock is kept beside it.
    stepped_ms: int = 0
    bitmap: str = ""
    start: tuple[int, int] = (0, 0)
    dealt: list[str] = []  # Who has a game in it, even if they have lost their seat since.
    cut_at: int | None = None  # When the host ended it.
    outage_ms: int = 0  # The round lasts longer by this.
    outages_seen: int | None = None  # The server's total, when it was last looked at.
    settled: bool = False  # A match has its winner, though one racer may still be playing.
    winner: str | None = None
    scored: bool = True

    @property
    def sort(self) -> Sort:
        return sort_of(no_guess=self.no_guess, hard=self.hard)

    @model_validator(mode="after")
    def _complete_older_record(self) -> Self:
        if "dealt" not in self.model_fields_set:
            self.dealt = [seat.player for seat in self.seats if seat.game]
            first = [seat.player for seat in self.seats if seat.place == 1]
            self.winner = first[0] if len(first) == 1 else None
        return self

    @property
    def under_way(self) -> bool:
        return self.status in ("countdown", "running")

    @property
    def racers(self) -> list[Seat]:
        """Those who would play a round that started now."""
        return [seat for seat in self.seats if not seat.left]

    @property
    def next_level(self) -> RankedLevel:
        return self.levels[min(self.round, len(self.levels) - 1)] if self.levels else self.level

    def seat_of(self, player: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.player == player), None)

    def standings(self) -> dict[str, int]:
        """Each player's place in the whole race: by points, and then by rounds won."""
        return places({seat.player: (-seat.points, -seat.score) for seat in self.seats})

    def host(self, now: int) -> str:
        """Unless one is named: the earliest player who is still here, so leaving hands it on."""
        if self.hostless or self.hosted_by:
            return self.hosted_by or ""
        players = [seat for seat in self.seats if seat.pace is None]
        here = [seat for seat in players if not seat.is_away(now - self.timing.away_ms)]
        return (here or players)[0].player if players else ""

    def follow_clock(self, steps: int) -> None:
        """Move the race's times by as much as the shared clock has been set."""
        if not (step := steps - self.clock_steps):
            return
        self.clock_steps, self.stepped_ms = steps, self.stepped_ms + step
        self.cut_at = self.cut_at and self.cut_at + step
        if self.begins_at and (self.round or not self.rounds):  # An event's start is a time of day.
            self.begins_at += step
        for seat in self.racers:
            seat.seen_at += step

    def allow_for_outages(self, total_ms: int) -> None:
        if self.outages_seen is not None:
            self.outage_ms += max(0, total_ms - self.outages_seen)
        self.outages_seen = total_ms

    def note_presence(self, connected: Container[str], now: int) -> bool:
        """Gives whether anyone came or went. An absence counts from when it is noticed."""
        changed = [
            seat
            for seat in self.racers
            if seat.pace is None and seat.connected != (seat.player in connected)
        ]
        for seat in changed:
            seat.connected, seat.seen_at = not seat.connected, now
        return bool(changed)

    def check_between_rounds(self) -> None:
        if self.over:
            raise Refusal("forbidden", Text("races.over", "This event is over."))
        if self.under_way:
            raise Refusal(
                "forbidden",
                Text("races.started", "The race has started. Wait for this round to end."),
            )

    def check_not_removed(self, player: str) -> None:
        if player in self.removed:
            raise Refusal(
                "forbidden", Text("races.removed", "The host removed you from this race.")
            )

    def require_seat(self, player: str) -> Seat:
        if (seat := self.seat_of(player)) is None:
            raise Refusal(
                "not_found", Text("races.no_seat", "That player has no seat in this race.")
            )
        return seat

    def join(self, player: str, now: int, pace: float | None = None) -> None:
        if seat := self.seat_of(player):
            if not seat.connected:
                seat.seen_at, seat.connected = now, True
            return
        self.check_not_removed(player)
        if self.over or not self.rounds:  # A latecomer to an event is seated for the next round.
            self.check_between_rounds()
        if len(self.seats) >= self.most_seats and not (self.under_way or self.is_match):
            self.seats = [seat for seat in self.seats if _is_worth_keeping(seat, now)]
        if len(self.seats) >= self.most_seats or self.is_match:
            raise Refusal(
                "forbidden",
                Text(
                    "races.full", "The race is full: it has {most} players.", most=self.most_seats
                ),
            )
        self.seats.append(Seat(player=player, seen_at=now, connected=True, pace=pace))
        if self.start_missed and len(self.racers) >= LEAST_SEATS:
            self.start_missed, self.begins_at = False, now + _LATECOMER_MS

    @property
    def is_match(self) -> bool:
        """Whether the server chose its racers, so that nobody else may take a seat."""
        return self.hostless and not self.rounds

    def leave(self, player: str) -> None:
        if player == self.hosted_by:
            self.hosted_by, self.held = None, False
        if seat := self.seat_of(player):
            seat.out = seat.out or "left"
            if seat.game or seat.points or seat.score or player in self.dealt or self.is_match:
                seat.seen_at, seat.connected, seat.wants_rematch = 0, False, False
            else:
                self.seats.remove(seat)

    def remove(self, player: str) -> None:
        self.seats.remove(seat := self.require_seat(player))
        if seat.pace is None:
            self.removed.append(player)

    def hand_over(self, player: str) -> None:
        seat = self.require_seat(player)
        if seat.pace or seat.left:
            raise Refusal(
                "forbidden",
                Text("races.cannot_host", "Only a person who is in the race can host it."),
            )
        if self.hosted_by:
            self.hosted_by = player
        else:
            self.seats.sort(key=lambda other: other is not seat)

    def ask_for_rematch(self, player: str, now: int) -> None:
        """In a match, the next round begins once every person in it has asked."""
        if not self.settled:
            self.check_between_rounds()
        self.require_seat(player).wants_rematch = True
        self.join(player, now)
        if all(seat.wants_rematch or seat.pace for seat in self.seats):
            self.begins_at = now

    def check_startable(self) -> None:
        self.check_between_rounds()
        if len(self.racers) < (1 if self.rounds and self.round else LEAST_SEATS):
            raise Refusal(
                "forbidden",
                Text("races.too_few", "A race needs two players. Share its link, or add a bot."),
            )

    def miss_start(self) -> None:
        """Too few came. A hosted race that has not begun waits for another racer."""
        self.start_missed = not self.round
        if self.hostless or self.round:
            self.call_off()
        self.begins_at = None

    def call_off(self) -> None:
        self.status, self.over, self.begins_at = "finished", True, None

    def count_down(self, starts_at: int, bitmap: str, start: tuple[int, int]) -> None:
        self.check_startable()
        self.seats = [seat for seat in self.seats if not seat.left or seat.points or seat.score]
        self.status, self.level, self.round = "countdown", self.next_level, self.round + 1
        self.starts_at, self.bitmap, self.start = starts_at, bitmap, start
        self.begins_at = self.cut_at = self.winner = None
        self.dealt, self.held, self.stepped_ms = [], False, 0
        self.outage_ms, self.outages_seen = 0, None
        self.settled = self.start_missed = False
        for seat in self.seats:
            seat.game = seat.out = seat.run = seat.place = seat.gained = None
            seat.wants_rematch, seat.rating_change = False, None
        if self.rated_left is not None:
            if self.rated_day != (today := day_of(starts_at)):
                self.rated_left, self.rated_day = RATED_PER_DAY, today
            self.rated = self.rated_left > 0

    def close_entries(self, now: int) -> None:
        """Settle who plays, and from when. A start that the server missed is on nobody's clock."""
        if not self.dealt:
            self.dealt = [seat.player for seat in self.racers]
            self.starts_at, self.stepped_ms = self.starts_at + self.stepped_ms, 0
            if now - self.starts_at > _LATE_START_MS:
                self.starts_at = now

    def run(self, games: Mapping[str, str]) -> None:
        self.status = "running"
        for seat in self.seats:
            seat.game = games.get(seat.player)

    def is_void(self, runs: Mapping[str, Run]) -> bool:
        """Whether a racer who had to make a first move is out without one."""
        unplayed = any(run.ended and not run.moves for run in runs.values())
        applies = self.first_move_ms is not None and not self.settled
        return applies and (unplayed or len(self.dealt) < LEAST_SEATS)

    def marks(self, runs: Mapping[str, Run]) -> dict[str, Mark]:
        """What places each racer, during the round and after it."""
        return {
            seat.player: self._mark(seat, runs[seat.player]) for seat in self.seats if seat.game
        }

    def may_settle_early(self, runs: Mapping[str, Run]) -> bool:
        """Whether this is an open match in which one racer is done and the other is not."""
        ended = sorted(run.ended for run in runs.values())
        return self.is_match and not self.settled and ended == [False, True]

    def certain_winner(self, runs: Mapping[str, Run], now: int) -> str | None:
        """Who has won such a match, whatever the other board comes to."""
        if not self.may_settle_early(runs) or self.is_void(runs):
            return None
        playing, done = sorted(self.seats, key=lambda seat: runs[seat.player].ended)
        if not (runs[playing.player].moves or playing.pace):
            return None  # It may yet be void.
        if (run := runs[done.player]).status == "won":
            return done.player if now >= run.at + self.stepped_ms + _IN_FLIGHT_MS else None
        marks = self.marks(runs)
        return playing.player if marks[playing.player] < marks[done.player] else None

    def settle(self, runs: Mapping[str, Run], now: int) -> Round | None:
        """Give a match to its certain winner. `finish` follows when both boards have ended."""
        if not (winner := self.certain_winner(runs, now)):
            return None
        self.scored = self.settled = True
        self._award(winner)
        return self._result(runs, now)

    def finish(self, runs: Mapping[str, Run], now: int) -> Round:
        """Score the round, from the ended run of everyone who was dealt in."""
        self.scored = len(self.dealt) >= LEAST_SEATS and not self.is_void(runs)
        finished = self._result(runs, now)
        placings = {placing.player: placing for placing in finished.placings}
        for seat in self.seats:
            if placing := placings.get(seat.player):
                seat.run, seat.place, seat.out = placing.run, placing.place, placing.out
                seat.gained = placing.points
                seat.points += placing.points
        self.status = "finished"
        self.finished_rounds[self.round] = self.starts_at
        if self.scored and not self.settled:
            self._award(finished.winner)
        if self.rounds:
            self.over = self.round >= self.rounds
            self.begins_at = None if self.over else now + self.pause_ms
        return finished

    def _award(self, winner: str | None) -> None:
        self.winner = winner
        if winner:
            self.require_seat(winner).score += 1
        if self.rated_left:
            self.rated_left -= 1

    def _result(self, runs: Mapping[str, Run], now: int) -> Round:
        marks = self.marks(runs)
        placed, gained = places(marks), points({player: runs[player] for player in marks}, marks)
        placings = [
            Placing(
                player=seat.player,
                game=seat.game,
                place=placed[seat.player],
                points=gained[seat.player] if self.scored else 0,
                run=runs[seat.player],
                out=seat.out if runs[seat.player].forfeited else None,
                ladder_bot=seat.ladder_bot,
            )
            for seat in self.seats
            if seat.game
        ]
        return Round(
            race=self.id,
            number=self.round,
            level=self.level,
            rated=self.rated,
            scored=self.scored,
            started_at=self.starts_at,
            ended_at=now,
            ended_by_host=self.cut_at is not None,
            placings=sorted(placings, key=lambda placing: placing.place),
        )

    def _mark(self, seat: Seat, run: Run) -> Mark:
        """In a match, whoever is first to leave or go idle loses, however far ahead they were."""
        if self.settled:
            return seat.player != self.winner, 0
        gave_up = self.is_match and run.forfeited and seat.out != "time"
        return (1, -run.at) if gave_up else run.mark


def _is_worth_keeping(seat: Seat, now: int) -> bool:
    """When a full race needs room. Points belong to their player, connected or not."""
    return bool(seat.points or seat.score) or not seat.is_away(now - _SEAT_KEPT_MS)
