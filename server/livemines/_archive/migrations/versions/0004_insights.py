"""What was found in each analysed game."""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass
