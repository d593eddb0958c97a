"""PostgreSQL, by any URL that `psql` takes, directly or through PgBouncer."""

import logging
import os
import re
import ssl
import sys
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from psycopg import AsyncConnection, ProgrammingError
from psycopg.abc import Buffer
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.string import StrDumperUnknown
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from .errors import UnreadableUrl, WrongSettings

# The URL's own options take their place. Keepalives end a connection to a host that has vanished.
_DEFAULTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
    "fallback_application_name": "livemines",
}


class _TextDumper(StrDumperUnknown):
    """PostgreSQL's text cannot hold a NUL. With a stand-in, such an id is merely not found."""

    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))


def open_postgresql(url: str) -> tuple[AsyncEngine, str]:
    if sys.platform == "win32":  # No event loop there serves both psycopg and subprocesses.
        raise WrongSettings("With PostgreSQL, livemines on Windows needs WSL or docker compose.")
    # An outage has its one line in the log. The driver would add two for each frozen query.
    logging.getLogger("psycopg").setLevel(logging.ERROR)
    options = _DEFAULTS | _options_in(url) | {"client_encoding": "UTF8"}
    if options.get("sslrootcert") == "system":
        _share_system_authorities()
    engine = create_async_engine(
        "postgresql+psycopg://",
        async_creator=partial(_connect, options),
        pool_pre_ping=True,
        max_overflow=0,
    )
    host, port = options.get("host", "localhost"), options.get("port", 5432)
    return engine, f"{host}:{port}/{options.get('dbname', '')}"


def _options_in(url: str) -> dict[str, Any]:
    """No error quotes the URL, since it may hold a password."""
    try:
        # A bare /, ? or @ in the password would turn the rest of it into a host or an option.
        if url.count("@") > min(1, urlsplit(url).netloc.count("@")):
            raise UnreadableUrl
        return conninfo_to_dict(url)
    except (ValueError, ProgrammingError) as error:
        if unknown := re.search(r'invalid URI query parameter: "(\w+)"', str(error)):
            raise WrongSettings(
                f"The database URL has the option {unknown[1]}, which PostgreSQL does not know."
            ) from None
        raise UnreadableUrl from None


def _share_system_authorities() -> None:
    """psycopg's wheels bring their own OpenSSL, which looks for them in a folder of its own."""
    paths = ssl.get_default_verify_paths()
    for variable, path in (("SSL_CERT_FILE", paths.cafile), ("SSL_CERT_DIR", paths.capath)):
        if path:
            os.environ.setdefault(variable, path)


async def _connect(options: dict[str, Any]) -> AsyncConnection:
    # Behind PgBouncer each transaction may meet another session, so no statement is prepared.
    connection = await AsyncConnection.connect(prepare_threshold=None, **options)
    connection.adapters.register_dumper(str, _TextDumper)
    return connection
