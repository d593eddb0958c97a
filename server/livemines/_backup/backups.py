"""Making a backup while games go on, and restoring one."""

import asyncio
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .._redis.append_only import FOLDER, last_value, snapshot
from .._redis.errors import CannotStart
from .._redis.keys import central
from .._redis.private import locked, private_redis
from .._settings import StoreSettings
from . import backup_file
from .backup_file import ARCHIVE, REDIS

_SQLITE = "sqlite:///"
_LOCK_SECONDS = 30


def back_up(settings: StoreSettings, path: Path) -> None:
    archive = _archive_of(settings)
    with _explained(f"Cannot back up to {path}"):
        if not (settings.data_dir / FOLDER).exists():
            raise CannotStart(
                f"There is no livemines data in {settings.data_dir}. Give the server's --data-dir."
            )
        backup_file.check_replaceable(path)
        # Beside the target, so that the whole file appears at once or not at all.
        with TemporaryDirectory(prefix=".livemines-", dir=path.parent) as name:
            parts = _copy(settings.data_dir, archive, Path(name))
            backup_file.pack(packed := Path(name, "backup"), parts)
            packed.replace(path)


async def restore(settings: StoreSettings, path: Path) -> str:
    """Gives when the backup was made."""
    directory, archive = settings.data_dir, _archive_of(settings)
    async with locked(directory):
        with _explained(f"Cannot restore {path}"):
            if not archive.parent.is_dir():
                raise CannotStart(f"There is no folder {archive.parent} for the archive.")
            logs = Path(f"{archive}-wal"), Path(f"{archive}-journal")
            for data in (directory / FOLDER, directory / REDIS, archive, *logs):
                if data.exists():
                    raise CannotStart(
                        f"{data} holds data, which a restore would destroy. "
                        "Move it away, or restore to a new --data-dir."
                    )
            with TemporaryDirectory(prefix=".restoring-", dir=directory) as name:
                made_at = await asyncio.to_thread(backup_file.unpack, path, folder := Path(name))
                async with private_redis(folder):
                    pass  # Redis has proved that it can read the data, and moved it to FOLDER.
                if (folder / ARCHIVE).exists():
                    await asyncio.to_thread(shutil.move, folder / ARCHIVE, archive)
                (folder / FOLDER).rename(directory / FOLDER)
    return made_at


def _copy(directory: Path, archive: Path, folder: Path) -> list[Path]:
    """Games move from Redis to the archive, so the archive stands still while both are marked.

    That takes a moment. The copying comes afterwards, and holds nobody up.
    """
    with ExitStack() as stack:
        reader = None
        with ExitStack() as standstill:
            if archive.exists():
                standstill.enter_context(_open(archive)).execute("BEGIN IMMEDIATE")
                reader = stack.enter_context(_open(archive))
                reader.execute("BEGIN")
                reader.execute("SELECT count(*) FROM sqlite_master")  # This fixes what it sees.
            copy_redis = stack.enter_context(snapshot(directory))
        copy_redis(folder / REDIS)
        _require_own_archive(folder / REDIS, archive, reader)
        if not reader:
            return [folder / REDIS]
        with _open(folder / ARCHIVE) as target:
            reader.backup(target)
    return [folder / REDIS, folder / ARCHIVE]


def _require_own_archive(redis: Path, archive: Path, reader: sqlite3.Connection | None) -> None:
    """With any other archive, or none, the backup would lack games."""
    if not (own := last_value(redis, central("archive"))):
        return  # Only the first release has used this folder.
    if not reader:
        raise CannotStart(f"There is no archive at {archive}. Give the server's --database-url.")
    if reader.execute("SELECT id FROM identity").fetchone() != (own.decode(),):
        raise CannotStart(
            f"{archive} is not this store's archive. Give the server's --database-url."
        )


def _open(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, _LOCK_SECONDS, isolation_level=None))


def _archive_of(settings: StoreSettings) -> Path:
    url = settings.archive_url or ""
    if settings.redis_url or not url.startswith(_SQLITE):
        raise CannotStart(
            "This command is for the private Redis with SQLite. For a Redis of your own or "
            "PostgreSQL, the commands are under “Backup and restore” in docs/running.md. "
            "If the data has no archive yet, as with the first release, leave --database-url out."
        )
    return Path(url.removeprefix(_SQLITE))


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise CannotStart(f"{failure}: {getattr(error, 'strerror', None) or error}.") from None
