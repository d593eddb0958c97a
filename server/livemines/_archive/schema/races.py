"""Recurring events and the bots' ladder."""

from sqlalchemy import JSON, BigInteger, Column, Integer, Table, Text

from .base import metadata, player_column

# A row for each bot that a player has beaten at each level.
ladder_wins = Table(
    "ladder_wins",
    metadata,
    player_column(primary_key=True),
    Column("level", Text, primary_key=True),
    Column("bot", Text, primary_key=True),
    Column("won_at", BigInteger, nullable=False),  # The latest time.
)

race_schedules = Table(
    "race_schedules",
    metadata,
    Column("name", Text, primary_key=True),
    Column("made_at", BigInteger, nullable=False),
    Column("first_at", BigInteger, nullable=False),
    Column("every_ms", BigInteger, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("levels", JSON, nullable=False),
    Column("limit_ms", BigInteger, nullable=False),
)
