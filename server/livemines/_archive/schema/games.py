"""Ended games, and what each player made of them."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from .base import metadata, player_column

games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    player_column("owner"),  # None for a shared game, which outlasts any one of its players.
    Column("kept_since", BigInteger, nullable=False),  # What --keep-archived-days counts from.
    Column("log", LargeBinary, nullable=False),
    Index("games_by_owner", "owner"),
    Index("games_by_age", "kept_since"),
)

# A row for each player of each ended game. The key keeps a player's rows together and in order.
history = Table(
    "history",
    metadata,
    player_column(primary_key=True),
    Column("ended_at", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("level", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("no_guess", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    Column("public", Boolean, nullable=False),  # Whether strangers may see the row.
    Column("ranked", Boolean, nullable=False),  # A win that could enter a leaderboard.
    Column("time_ms", BigInteger, nullable=False),
    Column("clock_ms", BigInteger),
    Column("progress", Double, nullable=False),
    Column("bbbv", Integer),
    Column("bbbv_per_second", Double),
    Column("efficiency", Double),
    Column("details", JSON(none_as_null=True)),  # The fields of `PastGame` that have no column.
    Index("history_by_kind", "player", "level", "mode", "status", "ended_at"),
    Index("history_by_age", "ended_at"),
    sqlite_with_rowid=False,
)

# The best few wins of each day and week, and those that came near the all-time record.
winners = Table(
    "winners",
    metadata,
    Column("series", Text, primary_key=True),
    Column("start", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    player_column(nullable=False),
    Column("time_ms", BigInteger, nullable=False),
    Column("ended_at", BigInteger, nullable=False),
    Column("bbbv", Integer, nullable=False),
    Index("winners_by_player", "player"),
)

documents = Table(
    "documents",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("kept_since", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
    Index("documents_by_age", "kept_since"),
)

pointers = Table(
    "pointers",
    metadata,
    Column("game", Text, primary_key=True),
    player_column(primary_key=True),
    Column("kept_since", BigInteger, nullable=False),
    Column("path", LargeBinary, nullable=False),
    Index("pointers_by_player", "player"),
    Index("pointers_by_age", "kept_since"),
)
