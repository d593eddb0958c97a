"""Clubs, and the boards and attempts that they share with the daily and with challenges."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "given_boards",
        Column("id", Text, primary_key=True),
        Column("series", Text, nullable=False),
        Column("level", Text, nullable=False),
        Column("bbbv", Integer, nullable=False),
        Column("until", BigInteger),
        Column("salt", Text, nullable=False),
        Column("header", JSON, nullable=False),
        Column("maker", Text),
        Column("pace", JSON(none_as_null=True)),
    )
    op.create_index("given_boards_by_series", "given_boards", ["series", "until"])
    op.create_index("given_boards_by_maker", "given_boards", ["maker"])

    op.create_table(
        "attempts",
        Column("board", Text, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("owner", Text),
        Column("game", Text),
        Column("begun_at", BigInteger, nullable=False),
        Column("status", Text),
        Column("time_ms", BigInteger, nullable=False),
        Column("progress", Double, nullable=False),
        Column("helped", Boolean, nullable=False),
        Column("par", Double),
    )
    op.create_index("attempts_by_player", "attempts", ["player", "begun_at"])
    op.create_index("attempts_by_owner", "attempts", ["owner"])

    op.create_table(
        "clubs",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("owner", Text, nullable=False),
        Column("invite", Text, nullable=False),
        Column("removed", JSON, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("plans", JSON, nullable=False),
        Column("begun_week", Integer, nullable=False),
    )
    op.create_index("clubs_by_invite", "clubs", ["invite"], unique=True)
    op.create_index("clubs_by_owner", "clubs", ["owner"])

    op.create_table(
        "club_members",
        Column("club", Text, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("joined_at", BigInteger, nullable=False),
        Column("seen_at", BigInteger, nullable=False),
    )
    op.create_index("club_members_by_player", "club_members", ["player"])
