"""Which database the settings mean."""

from .._redis.errors import CannotStart
from .._settings import StoreSettings

DEFAULT_FILE = "archive.sqlite3"


def database_url_of(settings: StoreSettings) -> str:
    """Nodes that share a Redis get no default, since a file for each would split the record."""
    if settings.database_url:
        return settings.database_url.get_secret_value()
    if settings.redis_url:
        raise CannotStart(
            "--redis-url needs a database, which keeps the players and their games. Add "
            "--database-url sqlite:///livemines.sqlite3 if all nodes are on this machine, or else "
            "--database-url postgresql://user:password@host/database."
        )
    return f"sqlite:///{settings.data_dir / DEFAULT_FILE}"
