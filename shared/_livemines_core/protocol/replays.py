"""Replays of ended games."""

from typing import Literal

from ..events import Action, Origin
from ..game import Status
from ..levels import Level
from ..modes import Mode, Rules
from .base import Cell, Id, OfSort, Person, Reply, Request
from .games import Result


class GetReplay(Request):
    """Answer: `replay`, once the game has ended."""

    type: Literal["replay"]
    game: Id


class Replay(OfSort, Reply):
    type: Literal["replay"] = "replay"
    game: str
    width: int
    height: int
    layout: list[str]
    moves: list[tuple[int, Action, int, int]]
    """[ms on the game's own clock, action, x, y]"""
    status: Status
    time_ms: int
    race_from_ms: int
    """When it first opened more than its first opening. A race against it counts from there."""
    pauses: list[tuple[int, int]]
    """[the index of the move that ended a pause, the ms that the game's own clock waited]"""
    rules: Rules
    bbbv: int
    openings: int
    islands: int
    level: Level
    mines: int
    mode: Mode
    ended_at: int
    players: list[Person]
    colors: list[int] | None = None
    """In co-op, each seat's colour from 0 to 8. A player keeps theirs from board to board."""
    origin: Origin | None = None
    """Of an imported game. `players` then has whoever brought the file."""
    seats: list[int]
    """Who made each move."""
    start: list[str]
    """The board before the first move."""
    frames: list[list[Cell]]
    """The cells that each move changed, so that a viewer needs no rules."""
    result: Result
    mbf: str
    """The board as an MBF file, in base64."""


class GetFewestClicks(Request):
    """Answer: `fewest_clicks`, for a game whose `replay` may be had."""

    type: Literal["fewest_clicks"]
    game: Id


class FewestClicks(Reply):
    type: Literal["fewest_clicks"] = "fewest_clicks"
    game: str
    clicks: int
    """The board's ZiNi. It comes from a greedy search, so a player can now and then do better."""
