"""What every subject's tables stand on."""

from typing import Any

from sqlalchemy import JSON, BigInteger, Column, MetaData, Table, Text

metadata = MetaData()


def player_column(name: str = "player", **options: Any) -> Column[str]:
    """Says whose a row is. Such rows go when the player is deleted, and cannot be written again."""
    return Column(name, Text, info={"player": True}, **options)


# One row, which says whose database this is and how far it has come.
identity = Table(
    "identity",
    metadata,
    Column("id", Text, primary_key=True),
    Column("epoch", BigInteger, nullable=False),  # 0 until a Redis has been taken over.
    Column("rebuilt", BigInteger, nullable=False),  # The epoch at which Redis was last rebuilt.
    Column("redis_places", JSON),  # Where an empty Redis is a loss, and not a mistake.
    Column("installation", Text),  # The name of this site's cookie.
    Column("address_key", Text),
)

deleted_players = Table("deleted_players", metadata, Column("digest", Text, primary_key=True))
