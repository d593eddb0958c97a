"""Telling from a driver's error who is at fault: the database, its settings or the query."""

import re

from sqlalchemy import exc

# libpq gives no error code for a failed connection, so its sentences have to be read.
_WRONG_SETTINGS = re.compile(
    "|".join(
        [
            "authentication failed|no password supplied|pg_hba.conf|not permitted to log in",
            '(database|role) ".*" does not exist|no such (database|user)|permission denied for',
            "certificate|channel binding|does not support SSL|weak sslmode|unsupported startup",
            r"invalid \S+ value|bad value for|unrecognized configuration|invalid port number",
            "file is not a database|readonly database|unable to open database file",
        ]
    )
)


def cause_of(error: Exception) -> str:
    """One line, which holds none of the query's values."""
    line = str(getattr(error, "orig", error)).partition("\n")[0]
    return " ".join(line.rpartition("failed: FATAL:")[2].split()) or repr(error)


def is_outage(error: Exception) -> bool:
    """Whether the database is at fault, rather than the values that it was given."""
    if isinstance(error, exc.IntegrityError | exc.DataError):
        return False
    # While it connects, SQLAlchemy passes on the drivers' own errors.
    driver = type(error).__module__.partition(".")[0] in ("psycopg", "sqlite3")
    return driver or isinstance(error, exc.DBAPIError | exc.TimeoutError | OSError)


def is_wrong_setting(error: Exception) -> bool:
    return isinstance(error, PermissionError) or bool(_WRONG_SETTINGS.search(cause_of(error)))
