"""The private Redis's append-only files, for a backup, after a power cut, or on a full disk."""

import logging
import mmap
import os
import re
import shlex
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

log = logging.getLogger(__name__)

FOLDER = "appendonlydir"

_BLOCK_BYTES = 1 << 16
_LEAST_FREE_BYTES = 1 << 20


def _manifest(directory: Path) -> Path:
    return directory / FOLDER / "appendonly.aof.manifest"


@contextmanager
def snapshot(directory: Path) -> Iterator[Callable[[Path], None]]:
    """Mark the data as it is now, whether or not Redis runs. Gives a function that copies it.

    The files only grow, and one that is open outlasts a rewrite. Joined, they are one append-only
    file, from whose end Redis drops a transaction that was half written.
    """
    manifest = _manifest(directory)
    with ExitStack() as stack:
        while True:
            listed = manifest.read_text()
            names = re.findall(r"^file (\S+) .*type [bi]", listed, re.MULTILINE)
            try:
                files = [stack.enter_context(manifest.with_name(it).open("rb")) for it in names]
            except FileNotFoundError:
                if manifest.read_text() == listed:
                    raise
                continue
            sizes = [os.fstat(file.fileno()).st_size for file in files]
            if manifest.read_text() == listed:  # Otherwise a rewrite began or ended meanwhile.
                break

        def copy(path: Path) -> None:
            with path.open("wb") as target:
                for file, size in zip(files, sizes, strict=True):
                    while block := file.read(min(_BLOCK_BYTES, size - file.tell())):
                        target.write(block)

        yield copy


def last_value(copy: Path, key: str) -> bytes | None:
    """What a snapshot last sets a key to, if the value is one line."""
    if not copy.stat().st_size:
        return None
    command = f"\r\nSET\r\n${len(key)}\r\n{key}\r\n".encode()
    with copy.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if (start := data.rfind(command)) < 0:
            return None
        data.seek(start + len(command))
        data.readline()  # The value's length.
        return data.readline().rstrip()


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
