"""The database's tables, in a file for each subject. A stored format: a change needs a migration.

Times are milliseconds since 1970. Importing this package lists every table in `metadata`, which is
how a deletion and a backup find them.
"""

from . import attempts, clubs, games, insights, moderation, players, puzzles, races, results
from .base import metadata

__all__ = [
    "attempts",
    "clubs",
    "games",
    "insights",
    "metadata",
    "moderation",
    "players",
    "puzzles",
    "races",
    "results",
]
