"""Clubs and their members. A club's results are its members' `attempts`."""

from sqlalchemy import JSON, BigInteger, Column, Index, Integer, Table, Text

from .base import metadata, player_column

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("owner", Text, nullable=False),
    Column("invite", Text, nullable=False),
    Column("removed", JSON, nullable=False),  # The players whom this invitation no longer admits.
    Column("created_at", BigInteger, nullable=False),
    Column("plans", JSON, nullable=False),  # The owner's choices, each from a week on.
    Column("begun_week", Integer, nullable=False),  # The latest in which a board was played, or 0.
    Index("clubs_by_invite", "invite", unique=True),
    Index("clubs_by_owner", "owner"),
)

club_members = Table(
    "club_members",
    metadata,
    Column("club", Text, primary_key=True),
    player_column(primary_key=True),
    Column("joined_at", BigInteger, nullable=False),
    Column("seen_at", BigInteger, nullable=False),  # What happened later is news to them.
    Index("club_members_by_player", "player"),
)
