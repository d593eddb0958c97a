"""The logs of ended games, and what is kept beside them."""

from sqlalchemy import (
    BigInteger,
    Column,
    Index,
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

imports = Table(
    "imports",
    metadata,
    player_column(primary_key=True),
    Column("game", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("bytes", BigInteger, nullable=False),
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
