"""Puzzles and their ratings, players' own mistakes, and Rush."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Index, Integer, Table, Text

from .base import metadata, player_column

# These come from dealt boards, and belong to nobody.
puzzles = Table(
    "puzzles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("shelf", Text, nullable=False),  # "rated", or the pattern of a drill.
    Column("board", JSON, nullable=False),
    Column("answers", JSON, nullable=False),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Index("puzzles_by_rating", "shelf", "rating"),
)

puzzle_ratings = Table(
    "puzzle_ratings",
    metadata,
    player_column(primary_key=True),
    Column("rating", Double),  # None until the first rated answer.
    Column("deviation", Double),
    Column("tried", Integer),
    Column("solved", Integer),
)

# Each player's first answer to each puzzle.
puzzle_answers = Table(
    "puzzle_answers",
    metadata,
    player_column(primary_key=True),
    Column("puzzle", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("solved", Boolean, nullable=False),
    Column("change", Integer),  # None if the answer was not rated.
    sqlite_with_rowid=False,
)

mistakes = Table(
    "mistakes",
    metadata,
    player_column(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("move", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("board", JSON, nullable=False),
    Column("answers", JSON, nullable=False),
    Column("focus", JSON, nullable=False),
    Column("due_at", BigInteger),  # None once it is learned.
    Column("tries", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
)

# The games that have been searched for mistakes.
searched_games = Table(
    "searched_games",
    metadata,
    player_column(primary_key=True),
    Column("game", Text, primary_key=True),
    sqlite_with_rowid=False,
)

# Each player's latest run.
rush_runs = Table(
    "rush_runs",
    metadata,
    player_column(primary_key=True),
    Column("id", Text, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("puzzle", Text, nullable=False),
    Column("score", Integer, nullable=False),
    Column("missed", JSON, nullable=False),
)

rush_bests = Table(
    "rush_bests",
    metadata,
    player_column(primary_key=True),
    Column("period", Text, primary_key=True),  # A UTC day, or "all".
    Column("score", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Index("rush_bests_by_score", "period", "score"),
)
