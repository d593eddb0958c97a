"""Challenging friends to the board of a won game."""

from typing import Literal

from ..game import Status
from ..levels import Level
from .base import Id, Part, Person, Reply, Request


class NewBoardChallenge(Request):
    """For a game that one has won alone. Answer: `board_challenge`, the same one each time."""

    type: Literal["new_board_challenge"]
    game: Id


class GetBoardChallenge(Request):
    """Answer: `board_challenge`. This starts nothing."""

    type: Literal["board_challenge"]
    challenge: Id


class PlayBoardChallenge(Request):
    """Start or resume one's only attempt. Answer: `game`."""

    type: Literal["play_board_challenge"]
    challenge: Id


class GetBoardChallenges(Request):
    """Answer: `board_challenges`."""

    type: Literal["board_challenges"]


class ChallengeRun(Part):
    player: Person
    status: Status
    time_ms: int
    """From the moment when the opening, which everyone is given, was shown."""
    progress: float
    helped: bool
    game: str | None = None
    """Once it has ended, and only for the challenger and those whose own attempt has ended."""


class BoardChallenge(Reply):
    type: Literal["board_challenge"] = "board_challenge"
    challenge: str
    level: Level
    width: int
    height: int
    mines: int
    challenger: ChallengeRun
    pace: list[int]
    """The times at which the challenger had cleared 1%, 2% and so on to 100%."""
    attempts: list[ChallengeRun]
    """The latest 30 and the viewer's own, the best first."""


class ChallengeSummary(Part):
    challenge: str
    challenger: Person
    level: Level
    time_ms: int
    attempts: int
    """How many have been begun."""


class BoardChallenges(Reply):
    type: Literal["board_challenges"] = "board_challenges"
    challenges: list[ChallengeSummary]
    """The last 20 that the player made or took up, the latest first."""
