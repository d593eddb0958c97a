"""What was found in each analysed game, and the imports that players say are theirs."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Column, Integer, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "game_insights",
        Column("player", Text, primary_key=True),
        Column("level", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("ended_at", BigInteger, nullable=False),
        Column("method", Integer, nullable=False),
        Column("figures", JSON(none_as_null=True)),
    )
    op.create_index("game_insights_by_age", "game_insights", ["ended_at"])
    op.create_table(
        "claimed_imports",
        Column("player", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("level", Text, nullable=False),
        Column("ended_at", BigInteger, nullable=False),
    )
