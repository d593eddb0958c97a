"""The boards that several people play at different times, and each one's attempt."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, Index, Integer, Table, Text

from .base import metadata, player_column

given_boards = Table(
    "given_boards",
    metadata,
    Column("id", Text, primary_key=True),  # Its kind, a colon, and its name within that kind.
    Column("series", Text, nullable=False),  # "daily", "challenge", or the id of a club.
    Column("level", Text, nullable=False),
    Column("bbbv", Integer, nullable=False),
    Column("until", BigInteger),  # A challenge has no deadline.
    Column("salt", Text, nullable=False),  # With a player's id, it gives the id of their game.
    Column("header", JSON, nullable=False),  # What the headers of all its attempts share.
    player_column("maker"),  # Who won the game that a challenge was made from.
    Column("pace", JSON(none_as_null=True)),  # When the maker had cleared each hundredth.
    Index("given_boards_by_series", "series", "until"),
    Index("given_boards_by_maker", "maker"),
)

attempts = Table(
    "attempts",
    metadata,
    Column("board", Text, primary_key=True),
    Column("player", Text, primary_key=True),
    player_column("owner"),  # None in a club, whose results outlast their player.
    Column("game", Text),  # None once its player has been deleted.
    Column("begun_at", BigInteger, nullable=False),
    Column("status", Text),  # None until its game is known to have been made.
    Column("time_ms", BigInteger, nullable=False),
    Column("progress", Double, nullable=False),
    Column("helped", Boolean, nullable=False),
    Column("par", Double),  # In a week with handicaps, the player's seconds per 3BV.
    Index("attempts_by_player", "player", "begun_at"),
    Index("attempts_by_owner", "owner"),
)
