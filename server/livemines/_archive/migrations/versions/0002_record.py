"""Players, results, ratings and moderation. `_upgrade` fills them from a release's Redis."""

from alembic import op
from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Index, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("epoch", "rebuilt"):
        op.add_column("identity", Column(name, BigInteger, nullable=False, server_default="0"))
    op.add_column("identity", Column("redis_places", JSON))
    op.add_column("identity", Column("installation", Text))
    op.add_column("identity", Column("address_key", Text))

    op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("version", BigInteger, nullable=False),
        Column("name", Text, nullable=False),
        Column("name_case", Text, nullable=False, unique=True),
        Column("name_look", Text, nullable=False, unique=True),
        Column("bot", Boolean, nullable=False),
        Column("created_at", BigInteger, nullable=False),
        Column("seen_at", BigInteger),
        Column("banned_until", BigInteger),
        Column("name_locked", Boolean, nullable=False),
        Column("moderator", Boolean, nullable=False),
        Column("face", Text),
        Index("players_by_visit", "seen_at"),
        Index("players_by_ban", "banned_until"),
    )
    op.create_table(
        "secrets",
        Column("digest", Text, primary_key=True),
        Column("player", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Index("secrets_by_player", "player"),
    )
    op.create_table("deleting", Column("player", Text, primary_key=True))
    op.create_table(
        "results",
        Column("player", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("bot", Boolean, nullable=False),
        Column("level", Text, nullable=False),
        Column("sort", Text, nullable=False),
        Column("mode", Text, nullable=False),
        Column("status", Text, nullable=False),
        Column("listed", Boolean, nullable=False),
        Column("fair", Boolean, nullable=False),
        Column("ranked", Boolean, nullable=False),
        Column("no_flag", Boolean, nullable=False),
        Column("started_at", BigInteger, nullable=False),
        Column("ended_at", BigInteger, nullable=False),
        Column("time_ms", BigInteger, nullable=False),
        Column("clock_ms", BigInteger),
        Column("progress", Double, nullable=False),
        Column("bbbv", Integer),
        Column("bbbv_per_second", Double),
        Column("efficiency", Double),
        Column("details", JSON(none_as_null=True)),
        Index("results_by_game", "game"),
        Index("results_by_date", "player", "ended_at"),
        Index(
            "results_by_contest", "bot", "ranked", "mode", "level", "sort", "ended_at", "time_ms"
        ),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "totals",
        Column("player", Text, primary_key=True),
        Column("level", Text, primary_key=True),
        Column("sort", Text, primary_key=True),
        Column("present", Text, nullable=False),
        Column("earlier", Text),
    )
    op.create_table(
        "removed_results",
        Column("player", Text, primary_key=True),
        Column("game", Text, primary_key=True),
    )
    op.create_table(
        "ratings",
        Column("player", Text, primary_key=True),
        Column("level", Text, primary_key=True),
        Column("skill", JSON, nullable=False),
        Column("pool", Text),
        Column("mu", Double, nullable=False),
        Index("ratings_by_rank", "pool", "level", "mu", "player"),
    )
    op.create_table(
        "rating_changes",
        Column("player", Text, primary_key=True),
        Column("match", Text, primary_key=True),
        Column("refund", Boolean, primary_key=True),
        Column("level", Text, nullable=False),
        Column("number", Integer, nullable=False),
        Column("at", BigInteger, nullable=False),
        Column("rating", Integer, nullable=False),
        Column("change", Integer, nullable=False),
        Column("opponent", Text, nullable=False),
        Column("opponent_change", Integer, nullable=False),
        Index("rating_changes_in_order", "player", "level", "number"),
    )
    op.create_table(
        "reports",
        Column("reporter", Text, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("about", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("at", BigInteger, nullable=False),
    )
    op.create_table("cleared_results", Column("game", Text, primary_key=True))
    op.create_table(
        "audit",
        Column("id", Text, primary_key=True),
        Column("at", BigInteger, nullable=False),
        Column("action", Text, nullable=False),
        Column("by", Text),
        Column("player", Text),
        Column("detail", Text, nullable=False),
        Index("audit_by_player", "player"),
    )
    op.create_table(
        "audit_names",
        Column("player", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("former_name", Text, nullable=False),
        Column("new_name", Text, nullable=False),
    )
    op.create_table(
        "blocklist",
        Column("word", Text, primary_key=True),
        Column("blocked", Boolean, nullable=False),
    )
    op.create_table(
        "closed_addresses",
        Column("address", Text, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("until", BigInteger, nullable=False),
    )
    op.create_table(
        "imports",
        Column("player", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("at", BigInteger, nullable=False),
        Column("bytes", BigInteger, nullable=False),
    )
