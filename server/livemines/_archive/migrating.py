"""Bringing the tables up to date.

Each migrations/versions/NNNN_name.py is an Alembic revision. A released one never changes.
"""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

_FOLDER = Path(__file__).with_name("migrations")
REVISIONS = sorted(path.name[:4] for path in _FOLDER.glob("versions/[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def migrate(connection: Connection, revision: str = "head") -> None:
    """The caller holds the exclusive lock, so a second node waits and finds nothing left to do."""
    # Imported late, since most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, revision)
