"""Reports, and what moderators have done."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Table, Text

from .base import metadata, player_column

reports = Table(
    "reports",
    metadata,
    player_column("reporter", primary_key=True),
    player_column(primary_key=True),
    Column("about", Text, primary_key=True),  # A game's or a club's id. Empty for the name.
    Column("kind", Text, nullable=False),  # name, result or club.
    Column("name", Text, nullable=False),  # As it was when it was reported.
    Column("at", BigInteger, nullable=False),
)

cleared_results = Table("cleared_results", metadata, Column("game", Text, primary_key=True))

audit = Table(
    "audit",
    metadata,
    Column("id", Text, primary_key=True),  # It sorts by time.
    Column("at", BigInteger, nullable=False),
    Column("action", Text, nullable=False),
    Column("by", Text),
    Column("player", Text),
    Column("detail", Text, nullable=False),
    Index("audit_by_player", "player"),
)

# Apart from the entries, so that the names go with their player and the entries stay.
audit_names = Table(
    "audit_names",
    metadata,
    player_column(primary_key=True),
    Column("id", Text, primary_key=True),
    Column("former_name", Text, nullable=False),
    Column("new_name", Text, nullable=False),
)

blocklist = Table(
    "blocklist",
    metadata,
    Column("word", Text, primary_key=True),
    Column("blocked", Boolean, nullable=False),
)

# A row outlasts its player, or deleting oneself would open the address again.
closed_addresses = Table(
    "closed_addresses",
    metadata,
    Column("address", Text, primary_key=True),  # A keyed hash.
    Column("player", Text, primary_key=True),
    Column("until", BigInteger, nullable=False),
)
