"""Recurring events and the bots' ladder."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "ladder_wins",
        Column("player", Text, primary_key=True),
        Column("level", Text, primary_key=True),
        Column("bot", Text, primary_key=True),
        Column("won_at", BigInteger, nullable=False),
    )
    op.create_table(
        "race_schedules",
        Column("name", Text, primary_key=True),
        Column("made_at", BigInteger, nullable=False),
        Column("first_at", BigInteger, nullable=False),
        Column("every_ms", BigInteger, nullable=False),
        Column("rounds", Integer, nullable=False),
        Column("levels", JSON, nullable=False),
        Column("limit_ms", BigInteger, nullable=False),
    )
