"""The players who have been deleted, in a file beside the daily backups. A stored format.

A line is the digest of an id. A restore reads it, so an older backup brings none of them back.
"""

import os
from collections.abc import Iterable
from pathlib import Path

_NAME = "deleted-players"


def read_ledger(folder: Path) -> set[str] | None:
    path = folder / _NAME
    return set(path.read_text().split()) if path.exists() else None


def add_to_ledger(folder: Path, digests: Iterable[str]) -> None:
    new = set(digests) - (read_ledger(folder) or set())
    with (folder / _NAME).open("a") as file:
        # The newline comes first, so that a line cut short by a crash spoils no other.
        file.write("".join(f"\n{digest}" for digest in new))
        file.flush()
        os.fsync(file.fileno())
