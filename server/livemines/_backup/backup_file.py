"""The backup's file: a ZIP, whose checksums show any damage. A stored format."""

import json
import os
import shutil
import zlib
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

from .._redis.errors import CannotStart

REDIS, ARCHIVE = "appendonly.aof", "archive.sqlite3"
_MANIFEST = "livemines-backup.json"
_FORMAT = 1


def check_replaceable(path: Path) -> None:
    """A mistyped name must not cost the operator another file."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if is_zipfile(path):
        with ZipFile(path) as existing:
            if _MANIFEST in existing.namelist():
                return
    raise CannotStart(f"{path} exists, and is not a livemines backup. Choose another name.")


def pack(path: Path, parts: Sequence[Path]) -> None:
    made_at = datetime.now(UTC).strftime("%Y-%m-%d %H:%M:%S UTC")
    manifest = {"format": _FORMAT, "made_at": made_at, "parts": [part.name for part in parts]}
    path.touch(0o600)  # It holds the mines of unfinished games.
    with path.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as backup:
            backup.writestr(_MANIFEST, json.dumps(manifest))
            for part in parts:
                backup.write(part, part.name)
        file.flush()
        os.fsync(file.fileno())


def unpack(path: Path, folder: Path) -> str:
    """Gives when the backup was made."""
    with path.open("rb") as file:
        try:
            with ZipFile(file) as backup:
                manifest = json.loads(backup.read(_MANIFEST))
                if manifest["format"] > _FORMAT:
                    raise CannotStart(f"{path} was made by a newer livemines. Upgrade.")
                for name in (REDIS, ARCHIVE) if ARCHIVE in manifest["parts"] else (REDIS,):
                    with backup.open(name) as source, (folder / name).open("wb") as target:
                        shutil.copyfileobj(source, target)
                        target.flush()
                        os.fsync(target.fileno())
                return str(manifest["made_at"])
        except (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError):
            raise CannotStart(
                f"{path} is damaged, or is not a livemines backup. Nothing was restored."
            ) from None
