"""What each mode allows. Nothing else, on the server or in the page, asks which mode a game has."""

from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from .text import Text

Mode = Literal["solo", "practice", "coop", "race", "daily", "imported"]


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


class _Row(NamedTuple):
    clock_starts: Literal["first_reveal", "creation"] = "first_reveal"
    pauses: Literal["on_request", "when_all_left", "never"] = "on_request"
    why_no_help: Text | None = None
    why_unranked: Text | None = None
    counted: bool = False
    sealed: bool = False
    shared: bool = False
    always_public: bool = False  # In its player's history, though never in the lobby.
    imported: bool = False


# Where a game begins with an open area, there is something to think about, so its clock runs.
MODES: dict[Mode, _Row] = {
    "solo": _Row(counted=True),
    "practice": _Row(
        why_unranked=Text("unranked.practice", "A board that was known beforehand is not ranked."),
    ),
    "coop": _Row(
        pauses="when_all_left",
        why_unranked=Text("unranked.coop", "Co-op games are not ranked."),
        shared=True,
    ),
    "race": _Row(
        clock_starts="creation",
        pauses="never",
        why_no_help=Text("modes.no_help_race", "There is no help in a race."),
        why_unranked=Text(
            "unranked.race", "A race has its own standings, and is not on the leaderboards."
        ),
        sealed=True,
    ),
    "daily": _Row(
        clock_starts="creation",
        pauses="never",
        why_no_help=Text("modes.no_help_daily", "There is no help on the daily board."),
        always_public=True,
    ),
    "imported": _Row(
        why_unranked=Text("unranked.imported", "It was played in another program."),
        imported=True,
    ),
}

RULES = {
    mode: Rules(helped=not row.why_no_help, ranked=not row.why_unranked, **row._asdict())
    for mode, row in MODES.items()
}
# A paused board stays in view, so a pause would win any challenge.
CHALLENGE_RULES = RULES["practice"].model_copy(update={"pauses": "never"})
