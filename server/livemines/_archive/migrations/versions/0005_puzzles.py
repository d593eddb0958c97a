"""Puzzles and their ratings, players' own mistakes, and Rush."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "puzzles",
        Column("id", Text, primary_key=True),
        Column("shelf", Text, nullable=False),
        Column("board", JSON, nullable=False),
        Column("answers", JSON, nullable=False),
        Column("rating", Double, nullable=False),
        Column("deviation", Double, nullable=False),
    )
    op.create_index("puzzles_by_rating", "puzzles", ["shelf", "rating"])

    op.create_table(
        "puzzle_ratings",
        Column("player", Text, primary_key=True),
        Column("rating", Double),
        Column("deviation", Double),
        Column("tried", Integer),
        Column("solved", Integer),
    )
    op.create_table(
        "puzzle_answers",
        Column("player", Text, primary_key=True),
        Column("puzzle", Text, primary_key=True),
        Column("at", BigInteger, nullable=False),
        Column("solved", Boolean, nullable=False),
        Column("change", Integer),
        sqlite_with_rowid=False,
    )

    op.create_table(
        "mistakes",
        Column("player", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("move", Integer, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("board", JSON, nullable=False),
        Column("answers", JSON, nullable=False),
        Column("focus", JSON, nullable=False),
        Column("due_at", BigInteger),
        Column("tries", Integer, nullable=False),
        Column("streak", Integer, nullable=False),
    )
    op.create_table(
        "searched_games",
        Column("player", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        sqlite_with_rowid=False,
    )

    op.create_table(
        "rush_runs",
        Column("player", Text, primary_key=True),
        Column("id", Text, nullable=False),
        Column("started_at", BigInteger, nullable=False),
        Column("puzzle", Text, nullable=False),
        Column("score", Integer, nullable=False),
        Column("missed", JSON, nullable=False),
    )
    op.create_table(
        "rush_bests",
        Column("player", Text, primary_key=True),
        Column("period", Text, primary_key=True),
        Column("score", Integer, nullable=False),
        Column("at", BigInteger, nullable=False),
    )
    op.create_index("rush_bests_by_score", "rush_bests", ["period", "score"])
