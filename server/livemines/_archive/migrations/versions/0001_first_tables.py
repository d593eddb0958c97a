"""The first tables."""

from secrets import token_hex

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    identity = op.create_table("identity", Column("id", Text, primary_key=True))
    op.bulk_insert(identity, [{"id": token_hex(8)}])
    op.create_table("deleted_players", Column("digest", Text, primary_key=True))

    op.create_table(
        "games",
        Column("id", Text, primary_key=True),
        Column("owner", Text),
        Column("kept_since", BigInteger, nullable=False),
        Column("log", LargeBinary, nullable=False),
    )
    op.create_index("games_by_owner", "games", ["owner"])
    op.create_index("games_by_age", "games", ["kept_since"])

    op.create_table(
        "history",
        Column("player", Text, primary_key=True),
        Column("ended_at", BigInteger, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("level", Text, nullable=False),
        Column("mode", Text, nullable=False),
        Column("no_guess", Boolean, nullable=False),
        Column("status", Text, nullable=False),
        Column("public", Boolean, nullable=False),
        Column("ranked", Boolean, nullable=False),
        Column("time_ms", BigInteger, nullable=False),
        Column("clock_ms", BigInteger),
        Column("progress", Double, nullable=False),
        Column("bbbv", Integer),
        Column("bbbv_per_second", Double),
        Column("efficiency", Double),
        Column("details", JSON),
        sqlite_with_rowid=False,
    )
    op.create_index("history_by_kind", "history", ["player", "level", "mode", "status", "ended_at"])
    op.create_index("history_by_age", "history", ["ended_at"])

    op.create_table(
        "winners",
        Column("series", Text, primary_key=True),
        Column("start", BigInteger, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("player", Text, nullable=False),
        Column("time_ms", BigInteger, nullable=False),
        Column("ended_at", BigInteger, nullable=False),
        Column("bbbv", Integer, nullable=False),
    )
    op.create_index("winners_by_player", "winners", ["player"])

    op.create_table(
        "documents",
        Column("kind", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("kept_since", BigInteger, nullable=False),
        Column("body", Text, nullable=False),
    )
    op.create_index("documents_by_age", "documents", ["kept_since"])

    op.create_table(
        "pointers",
        Column("game", Text, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("kept_since", BigInteger, nullable=False),
        Column("path", LargeBinary, nullable=False),
    )
    op.create_index("pointers_by_player", "pointers", ["player"])
    op.create_index("pointers_by_age", "pointers", ["kept_since"])
