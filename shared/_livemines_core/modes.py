"""What each mode allows. The server and the page ask its row, and not which mode it is."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from .text import Text

Mode = Literal["solo", "practice", "coop", "race", "daily", "challenge", "club", "imported"]


class Rules(BaseModel):
    """What a game's mode allows."""

    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)

    clock_starts: Literal["first_reveal", "creation"]
    pauses: Literal["on_request", "when_all_left", "never"]
    helped: bool
    """Whether the coach gives hints."""
    ranked: bool
    """Whether a win can enter a leaderboard."""
    counted: bool
    """Whether it counts in the win rate and the streak."""
    sealed: bool
    """Whether the board stays secret after the game's end, until its round ends."""
    shared: bool
    """Whether several players move on the one board."""
    imported: bool
    """Whether it was played in another program, and so is no part of anyone's history."""
    attempt: bool
    """Whether it is a player's one try at a board that others are given too."""


class ModeRow(NamedTuple):
    clock_starts: Literal["first_reveal", "creation"] = "first_reveal"
    pauses: Literal["on_request", "when_all_left", "never"] = "on_request"
    why_no_help: Text | None = None
    why_unranked: Text | None = None
    counted: bool = False
    sealed: bool = False
    shared: bool = False
    always_public: bool = False  # In its player's history, though never in the lobby.
    imported: bool = False
    attempt: bool = False


_ATTEMPT = ModeRow(clock_starts="creation", pauses="never", attempt=True)

# Where a game begins with an open area, there is something to think about, so its clock runs.
MODES: dict[Mode, ModeRow] = {
    "solo": ModeRow(counted=True),
    "practice": ModeRow(
        why_unranked=Text("unranked.practice", "A board that was known beforehand is not ranked."),
    ),
    "coop": ModeRow(
        pauses="when_all_left",
        why_unranked=Text("unranked.coop", "Co-op games are not ranked."),
        shared=True,
    ),
    "race": ModeRow(
        clock_starts="creation",
        pauses="never",
        why_no_help=Text("modes.no_help_race", "There is no help in a race."),
        why_unranked=Text(
            "unranked.race", "A race has its own standings, and is not on the leaderboards."
        ),
        sealed=True,
    ),
    "daily": _ATTEMPT._replace(
        why_no_help=Text("modes.no_help_daily", "There is no help on the daily board."),
        always_public=True,
    ),
    "challenge": _ATTEMPT._replace(
        why_no_help=Text("modes.no_help_challenge", "There is no help in a challenge."),
        why_unranked=Text(
            "unranked.challenge", "A challenge has its own results, and is not on the leaderboards."
        ),
    ),
    "club": _ATTEMPT._replace(
        why_no_help=Text("modes.no_help_club", "There is no help on a club's board."),
        why_unranked=Text(
            "unranked.club", "A club has its own table, and is not on the leaderboards."
        ),
    ),
    "imported": ModeRow(
        why_unranked=Text("unranked.imported", "It was played in another program."),
        imported=True,
    ),
}

# Challenges that earlier releases stored keep their clock, by which their times were taken.
FIRST_CHALLENGE = MODES["challenge"]._replace(clock_starts="first_reveal")


def rules_of(row: ModeRow) -> Rules:
    return Rules(helped=not row.why_no_help, ranked=not row.why_unranked, **row._asdict())


RULES = {mode: rules_of(row) for mode, row in MODES.items()}
