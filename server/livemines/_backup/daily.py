"""A backup each day in `--backup-dir`. Nodes that share the folder make one between them."""

import asyncio
import logging
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from filelock import FileLock, Timeout
from sqlalchemy import select

from _livemines_core.calendar import day_of
from _livemines_core.protocol.base import Person
from _livemines_core.refusal import Refusal

from .._archive.database import Database
from .._archive.rows import digest_of_deleted
from .._archive.schema.base import deleted_players
from .._players.holders import DataHolder
from .._redis.clock import Clock
from .._redis.errors import CannotStart
from .._settings import Settings
from .ledger import add_to_ledger

log = logging.getLogger(__name__)

_KEPT = 7
_LOOK_SECONDS, _RETRY_SECONDS = 2, 600


class DailyBackups(DataHolder):
    def __init__(self, folder: Path, settings: Settings, database: Database, clock: Clock) -> None:
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            add_to_ledger(folder, [])
        except OSError as error:
            raise CannotStart(f"Cannot keep backups in {folder}: {error.strerror}.") from None
        self._folder = folder
        self._database = database
        self._clock = clock
        # Not as flags, which `ps` shows.
        urls = {"REDIS": settings.redis_url, "DATABASE": settings.database_url}
        self._environment = os.environ | {"LIVEMINES_DATA_DIR": str(settings.data_dir)}
        self._environment |= {
            f"LIVEMINES_{k}_URL": it.get_secret_value() for k, it in urls.items() if it
        }

    def latest_at(self) -> float:
        """Seconds since 1970, or 0."""
        with suppress(OSError):
            return max((file.stat().st_mtime for file in self._files()), default=0)
        return 0

    async def erase(self, person: Person) -> None:
        try:
            await asyncio.to_thread(add_to_ledger, self._folder, [digest_of_deleted(person.id)])
        except OSError as error:  # The next backup makes up for it.
            log.error("A deletion could not be noted in %s: %s", self._folder, error.strerror)

    async def run_forever(self) -> NoReturn:
        while True:
            file, failure = self._folder / f"livemines-{day_of(self._clock.now())}.backup", ""
            try:
                with suppress(Timeout, Refusal), FileLock(self._folder / ".lock", timeout=0):
                    if not file.exists():
                        failure = await self._back_up(file)
            except OSError as error:
                failure = str(error)
            if failure:
                log.error("The daily backup failed: %s", failure)
            await asyncio.sleep(_RETRY_SECONDS if failure else _LOOK_SECONDS)

    async def _back_up(self, file: Path) -> str:
        """In a process of its own, so that it takes nothing from moves. Gives why it failed."""
        deleted = await self._database.read(select(deleted_players))
        await asyncio.to_thread(add_to_ledger, self._folder, [row.digest for row in deleted])
        for draft in self._folder.glob(".livemines-*"):  # From a backup that was cut short.
            shutil.rmtree(draft)
        command = sys.executable, "-m", "livemines", "admin", "backup", str(file)
        process = await asyncio.create_subprocess_exec(
            *command,
            env=self._environment,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        try:
            _, said = await process.communicate()
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
        if process.returncode:
            return said.decode().strip() or f"it ended with code {process.returncode}"
        for old in self._files()[:-_KEPT]:
            old.unlink()
        log.info("Backed up to %s", file)
        return ""

    def _files(self) -> list[Path]:
        return sorted(self._folder.glob("livemines-????-??-??.backup"))
