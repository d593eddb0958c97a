"""How each game went for each of its players, and what that adds up to."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Index, Integer, Table, Text

from .base import metadata, player_column

# A row for each player of each game that has ended or was given up. It outlasts the game's log.
results = Table(
    "results",
    metadata,
    player_column(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("bot", Boolean, nullable=False),
    Column("level", Text, nullable=False),
    Column("sort", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("status", Text, nullable=False),  # won, lost or given_up.
    Column("listed", Boolean, nullable=False),
    Column("fair", Boolean, nullable=False),  # A win that counts in a streak.
    Column("ranked", Boolean, nullable=False),  # A win that counts in the rankings.
    Column("no_flag", Boolean, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("time_ms", BigInteger, nullable=False),
    Column("clock_ms", BigInteger),
    Column("progress", Double, nullable=False),
    Column("bbbv", Integer),
    Column("bbbv_per_second", Double),
    Column("efficiency", Double),
    Column("details", JSON(none_as_null=True)),  # The fields of `PastGame` that have no column.
    Index("results_by_game", "game"),
    Index("results_by_date", "player", "ended_at"),
    Index("results_by_contest", "bot", "ranked", "mode", "level", "sort", "ended_at", "time_ms"),
    sqlite_with_rowid=False,
)

totals = Table(
    "totals",
    metadata,
    player_column(primary_key=True),
    Column("level", Text, primary_key=True),
    Column("sort", Text, primary_key=True),
    Column("present", Text, nullable=False),  # `Totals`, as JSON.
    Column("earlier", Text),  # The same for the games whose rows are not kept.
)

removed_results = Table(
    "removed_results",
    metadata,
    player_column(primary_key=True),
    Column("game", Text, primary_key=True),
)

ratings = Table(
    "ratings",
    metadata,
    player_column(primary_key=True),
    Column("level", Text, primary_key=True),
    Column("skill", JSON, nullable=False),
    Column("pool", Text),  # people or bots. None while it is provisional.
    Column("mu", Double, nullable=False),
    Index("ratings_by_rank", "pool", "level", "mu", "player"),
)

rating_changes = Table(
    "rating_changes",
    metadata,
    player_column(primary_key=True),
    Column("match", Text, primary_key=True),
    Column("refund", Boolean, primary_key=True),
    Column("level", Text, nullable=False),
    Column("number", Integer, nullable=False),  # Its place among the player's at that level.
    Column("at", BigInteger, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("change", Integer, nullable=False),
    Column("opponent", Text, nullable=False),
    Column("opponent_change", Integer, nullable=False),
    Index("rating_changes_in_order", "player", "level", "number"),
)
