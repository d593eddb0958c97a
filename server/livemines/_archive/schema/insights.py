"""What was found in each analysed game, and the imports that players say are theirs."""

from sqlalchemy import JSON, BigInteger, Column, Index, Integer, Table, Text

from .base import metadata, player_column

# It can be worked out again from the games, and holds only those that Insights still covers.
game_insights = Table(
    "game_insights",
    metadata,
    player_column(primary_key=True),
    Column("level", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("ended_at", BigInteger, nullable=False),
    Column("method", Integer, nullable=False),
    Column("figures", JSON(none_as_null=True)),  # A `GameInsight`, unless the game is no evidence.
    Index("game_insights_by_age", "ended_at"),
)

claimed_imports = Table(
    "claimed_imports",
    metadata,
    player_column(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("level", Text, nullable=False),
    Column("ended_at", BigInteger, nullable=False),  # When it was imported.
)
