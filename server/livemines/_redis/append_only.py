"""The private Redis's append-only files, after a power cut, or on a full disk."""

import logging
import os
import re
import shlex
import shutil
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

FOLDER = "appendonlydir"

_BLOCK_BYTES = 1 << 16
_LEAST_FREE_BYTES = 1 << 20


def _manifest(directory: Path) -> Path:
    return directory / FOLDER / "appendonly.aof.manifest"


def drop_zeroed_tail(directory: Path) -> None:
    """Cut off the zeros that a power cut can leave where the last writes should have gone.

    Redis takes a file that ends early, but not one that ends in zeros. Every whole command ends in
    a newline, so none is lost.
    """
    manifest = _manifest(directory)
    listed = manifest.read_text(errors="replace") if manifest.exists() else ""
    for name in re.findall(r"^file (\S+) .*type i", listed, re.MULTILINE)[-1:]:
        with manifest.with_name(name).open("r+b") as file:
            size = end = file.seek(0, os.SEEK_END)
            while end:
                start = file.seek(max(0, end - _BLOCK_BYTES))
                end = start + len(file.read(end - start).rstrip(b"\0"))
                if end > start:
                    break
            if end < size:
                file.truncate(end)
                log.warning("Removed %d zero bytes from the end of %s", size - end, file.name)


def explain_failure(directory: Path, program: Path, redis_log: Path, since: int) -> str:
    """Why Redis did not start, as sentences that end in a space. Empty if that is not known."""
    with suppress(OSError):
        if shutil.disk_usage(directory).free < _LEAST_FREE_BYTES:
            return "The disk is full. "
        if b"-check-aof" in redis_log.read_bytes()[since:] and _manifest(directory).exists():
            checker = program.with_name(program.name.replace("server", "check-aof"))
            repair = shlex.join([str(checker), "--fix", str(_manifest(directory))])
            return (
                "Its append-only file is damaged. Copy the data directory, then run "
                f"`{repair}`, which drops everything from the damage on. "
            )
    return ""
