"""Which lists may hold a game. Whether its board is still a secret is another question."""

from .game import Game
from .modes import MODES


def is_listed(game: Game) -> bool:
    """Whether a list that strangers read may hold the game. That takes all its players' consent."""
    header = game.facts.header
    offered = header.listed or header.listed_race or MODES[header.mode].always_public
    return offered and not game.facts.unlisted


def is_on_show(game: Game) -> bool:
    """Whether strangers are invited to watch it, as they are not on a daily or a racer's board."""
    return game.facts.header.listed and is_listed(game)
