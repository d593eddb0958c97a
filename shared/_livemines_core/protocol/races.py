"""Races."""

from typing import Annotated, Literal

from pydantic import Field

from ..game import Status
from ..levels import RankedLevel
from .base import (
    ChoosesSort,
    Id,
    OfSort,
    Part,
    Person,
    Reply,
    Request,
    WithFace,
)
from .ladder import BotCard

RaceStatus = Literal["lobby", "countdown", "running", "finished"]
Out = Literal["idle", "absent", "left", "time", "void", "decided"]

MOST_ROUNDS = 20
LONGEST_NAME = 60


class NewRace(ChoosesSort, Request):
    """Answer: `race`, again on every change."""

    type: Literal["new_race"]
    level: RankedLevel
    listed: bool = True
    open_boards: bool = False
    """Let anyone watch the racers' boards while they race."""
    name: Annotated[str, Field(max_length=LONGEST_NAME)] | None = None
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = None
    """Make it an event: one `start_race` plays all its rounds, and there is no rematch."""
    levels: Annotated[list[RankedLevel], Field(max_length=MOST_ROUNDS)] | None = None
    """The level of each round, in place of `level`. The last holds for any further rounds."""
    round_seconds: Annotated[float, Field(ge=1, le=3600)] | None = None
    """The time limit of a round."""
    pause_seconds: Annotated[float, Field(ge=0, le=600)] = 12
    """From the end of an event's round to the next countdown."""
    starts_in_seconds: Annotated[float, Field(ge=0, le=14 * 86_400)] | None = None
    """Start by itself after this long."""
    host_plays: bool = True
    """With false, the host has no seat."""


class JoinRace(Request):
    """Take a seat, or return to one. Answer: `race`, again on every change."""

    type: Literal["join_race"]
    race: Id


class WatchRace(Request):
    """Follow a race without taking a seat. Answer: `race`, again on every change."""

    type: Literal["watch_race"]
    race: Id
    compact: bool = False
    """Until the next `watch_race`, list at most eight players: the leaders and one's rivals."""


class StartRace(Request):
    """From the host: start the countdown, or the rematch of a finished race.

    In an event, this starts the next round early. A match has no host: each racer asks.
    """

    type: Literal["start_race"]
    race: Id


class LeaveRace(Request):
    """Give up one's seat, and any game in progress."""

    type: Literal["leave_race"]
    race: Id


class RemoveSeat(Request):
    """From the host: put a player out of the race for good."""

    type: Literal["remove_seat"]
    race: Id
    player: Id


class OpenBoards(Request):
    """From the host, between rounds: let anyone watch the racers' boards, or stop that."""

    type: Literal["open_boards"]
    race: Id
    open: bool


class AddBot(Request):
    """From the host, between rounds: seat a bot."""

    type: Literal["add_bot"]
    race: Id
    pace: Annotated[float, Field(ge=0.5, le=10)] = 2
    """Moves a second."""


class EndRound(Request):
    """From the host: end the running round now. Everyone is placed as they stand."""

    type: Literal["end_round"]
    race: Id


class HoldRace(Request):
    """From the host: keep the next round from starting by itself, or let it."""

    type: Literal["hold_race"]
    race: Id
    hold: bool


class HandOver(Request):
    """From the host: make a seated player the host."""

    type: Literal["hand_over"]
    race: Id
    player: Id


class FindRace(Request):
    """Look a race up by its `code`, in any case and with any spacing. Answer: `found_race`."""

    type: Literal["find_race"]
    code: Id


class FoundRace(Reply):
    type: Literal["found_race"] = "found_race"
    race: str


class GetQrCode(Request):
    """Answer: `qr_code`."""

    type: Literal["qr_code"]
    link: Annotated[str, Field(max_length=300, pattern="^https?://[!-~]+$")]


class QrCode(Reply):
    type: Literal["qr_code"] = "qr_code"
    rows: list[str]
    """`#` is dark and `.` is light. The margin is not included."""


class Racer(WithFace):
    player: str
    name: str
    bot: bool
    game: str | None = None
    """Once their round has started."""
    status: Status
    progress: float
    time_ms: int | None = None
    """Once their game has ended."""
    place: int | None = None
    """Once the round has finished."""
    score: int
    """Rounds won."""
    away: bool
    points: int
    """From all rounds: one for each racer placed behind, and one for clearing the board."""
    standing: int
    """Their place in the whole race, by points and then by rounds won."""
    position: int | None = None
    """Their place in this round so far."""
    gained: int | None = None
    """The points from this round, once it has finished."""
    out: Out | None = None
    """Why their game was ended for them."""
    left: Literal[True] | None = None
    wants_rematch: Literal[True] | None = None
    rating: int | None = None
    """In a quick match."""
    provisional: Literal[True] | None = None
    rating_change: int | None = None
    """From a rated round. It comes a moment after the match has its `winner`."""
    ladder_bot: str | None = None
    """Which bot of the ladder this is."""


class PodiumStep(Part):
    place: int
    racers: list[Racer]
    """Up to four of those who share the place."""
    total: int
    """How many share it."""


class RaceState(OfSort, Reply):
    type: Literal["race"] = "race"
    race: str
    status: RaceStatus
    players: list[Racer]
    level: RankedLevel
    open_boards: bool
    host: str
    """Empty if there is none."""
    round: int
    starts_in_ms: int | None = None
    ends_in_ms: int | None = None
    seats: int
    """How many have a seat. A compact answer lists fewer."""
    racing: int
    """How many were dealt into this round."""
    done: int
    """How many of those are done."""
    rated: bool
    match: bool
    """Whether the server chose the racers. Nobody else can join, and a rematch needs them all."""
    name: str | None = None
    code: str | None = None
    """For `find_race`."""
    rounds: int | None = None
    next_level: RankedLevel
    next_in_ms: int | None = None
    """Until the next countdown begins by itself."""
    held: bool
    start_missed: Literal[True] | None = None
    """Its start came with too few racers. Unless it is `over`, it starts once it has two."""
    over: bool
    """Whether there will be no further round."""
    winner: Person | None = None
    """The sole first place of the finished round. A match has it as soon as it is certain."""
    podium: list[PodiumStep] | None = None
    """The first three places of the finished round, or of an event so far."""
    next_bot: BotCard | None = None
    """In a match against a bot of the ladder: the one that beating it opens."""
    scored: bool
    """False if the finished round had one racer, or was void."""
    ended_by_host: Literal[True] | None = None
    """The host ended this round early. Those still playing are `out` for `time`."""
    idle_ms: int
    """How long a racer may go without a move."""
    first_move_ms: int | None = None
    """How long before the first move, if that differs. Making none voids the round."""
    removed: Literal[True] | None = None
    """Sent to a player whom the host removed."""


class OpenRace(OfSort):
    race: str
    level: RankedLevel
    host: str
    """The host's name."""
    seats: int
    name: str | None = None
    rounds: int | None = None
    starts_in_ms: int | None = None


class RunningRace(OfSort):
    race: str
    level: RankedLevel
    name: str | None = None
    leaders: list[Person]
    """Up to two."""
    seats: int
    round: int
    rounds: int | None = None
