"""What every subject's tables stand on."""

from typing import Any

from sqlalchemy import Column, MetaData, Table, Text

metadata = MetaData()


def player_column(name: str = "player", **options: Any) -> Column[str]:
    """Says whose a row is. Such rows go when the player is deleted, and cannot be written again."""
    return Column(name, Text, info={"player": True}, **options)


identity = Table("identity", metadata, Column("id", Text, primary_key=True))

deleted_players = Table("deleted_players", metadata, Column("digest", Text, primary_key=True))
