"""Who the players are."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Table, Text

from .base import metadata, player_column

players = Table(
    "players",
    metadata,
    player_column("id", primary_key=True),
    Column("version", BigInteger, nullable=False),  # So that no older copy enters the cache.
    Column("name", Text, nullable=False),
    Column("name_case", Text, nullable=False, unique=True),
    Column("name_look", Text, nullable=False, unique=True),
    Column("bot", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("seen_at", BigInteger),  # None once the player is known to be no mere guest.
    Column("banned_until", BigInteger),
    Column("name_locked", Boolean, nullable=False),
    Column("moderator", Boolean, nullable=False),
    Column("face", Text),
    Index("players_by_visit", "seen_at"),
    Index("players_by_ban", "banned_until"),
)

secrets = Table(
    "secrets",
    metadata,
    Column("digest", Text, primary_key=True),
    player_column(nullable=False),
    Column("kind", Text, nullable=False),
    Index("secrets_by_player", "player"),
)

# Deleted players whose games and other rows have yet to follow.
deleting = Table("deleting", metadata, Column("player", Text, primary_key=True))
