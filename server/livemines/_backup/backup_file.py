"""The backup's file: a ZIP, whose checksums show any damage. A stored format.

Format 2 has a stream of MessagePack values for Redis, and one for each table. Format 1, which the
second release wrote, has the private Redis's append-only file and the SQLite file as they were.
"""

import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, is_zipfile

import msgpack
from pydantic import BaseModel

from .._redis.errors import CannotStart

FORMAT = 2
REDIS = "redis"
_MANIFEST = "livemines-backup.json"


class Manifest(BaseModel):
    format: int = FORMAT
    made_at: str
    parts: list[str] = []  # In format 2, the tables.
    revision: str | None = None  # Of the database. None for a release that had none.
    records: int = 0  # Keys and rows.


def check_replaceable(path: Path) -> None:
    """A mistyped name must not cost the operator another file."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if is_zipfile(path):
        with ZipFile(path) as existing:
            if _MANIFEST in existing.namelist():
                return
    raise CannotStart(f"{path} exists, and is not a livemines backup. Choose another name.")


@contextmanager
def writing(path: Path, manifest: Manifest) -> Iterator[ZipFile]:
    """The whole file appears at once, or not at all."""
    check_replaceable(path)
    with TemporaryDirectory(prefix=".livemines-", dir=path.parent) as folder:
        (draft := Path(folder, "backup")).touch(0o600)  # It holds the mines of unfinished games.
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as backup:
                yield backup
                backup.writestr(_MANIFEST, manifest.model_dump_json())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def part_writer(backup: ZipFile, name: str) -> Iterator[Callable[[Any], object]]:
    with backup.open(name, "w", force_zip64=True) as part:
        yield lambda value: part.write(msgpack.packb(value))


def read_part(backup: ZipFile, name: str) -> Iterator[Any]:
    with backup.open(name) as part:
        yield from msgpack.Unpacker(part, max_buffer_size=0)


def checked_manifest(path: Path) -> Manifest:
    """It reads the whole file, so that a damaged one is refused before anything is written."""
    with path.open("rb") as file:
        try:
            with ZipFile(file) as backup:
                manifest = Manifest.model_validate_json(backup.read(_MANIFEST))
                if backup.testzip():
                    raise BadZipFile
        except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
            raise CannotStart(
                f"{path} is damaged, or is not a livemines backup. Nothing was restored."
            ) from None
    if manifest.format > FORMAT:
        raise CannotStart(f"{path} was made by a newer livemines. Upgrade.")
    return manifest
