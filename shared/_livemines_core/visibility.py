"""Who sees a game. That a player unlisted it, and that its board is a secret, are two facts."""

from .calendar import DAY_MS, start_of_day
from .events import Embargo, Header
from .game import Game


def is_listed(game: Game) -> bool:
    """Whether a list that strangers read may hold the game. That takes all its players' consent."""
    header = game.facts.header
    offered = header.listed or header.listed_race or header.mode_row.always_public
    return offered and not game.facts.unlisted


def is_on_show(game: Game) -> bool:
    """Whether strangers are invited to watch it, as they are not on a daily or a racer's board."""
    return game.facts.header.listed and is_listed(game)


def daily_embargo(day: str, level: str) -> Embargo:
    return Embargo(f"daily:{day}:{level}", start_of_day(day) + DAY_MS)


def challenge_embargo(challenge: str) -> Embargo:
    return Embargo(f"challenge:{challenge}", None)


def embargo_of(header: Header) -> Embargo | None:
    """Whether or not it has run out."""
    if header.day:
        return daily_embargo(header.day, header.level)
    return challenge_embargo(header.challenge) if header.challenge else header.embargo


def embargo_at(header: Header, now: int) -> Embargo | None:
    embargo = embargo_of(header)
    return embargo if embargo and embargo.holds_at(now) else None


def is_secret(game: Game, now: int) -> bool:
    """Whether others may still play its board."""
    return game.facts.sealed or embargo_at(game.facts.header, now) is not None
