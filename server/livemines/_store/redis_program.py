"""Finding a Redis or Valkey server program, and fetching one if there is none."""

import asyncio
import re
import shutil
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from .errors import CannotStart

_FETCH_SECONDS = 300
_OTHER_WAYS = "Install Redis 7 or later, pass --redis-url, or use docker compose."


async def find_redis() -> Path:
    for name in ("redis-server", "valkey-server"):
        if (found := shutil.which(name)) and _major_version(found) >= 7:
            return Path(found)
    return await fetch_valkey()


def _major_version(program: str) -> int:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, text=True, check=False)
    except OSError:
        return 0
    return int(version[1]) if (version := re.search(r"v=(\d+)", said.stdout)) else 0


async def fetch_valkey() -> Path:
    """conda-forge's Valkey, kept in the user's cache directory."""
    from filelock import AsyncFileLock
    from rattler import VirtualPackage, install, solve

    prefix = user_cache_path("livemines") / "valkey"
    complete = prefix / "complete"
    try:
        prefix.mkdir(parents=True, exist_ok=True)
        async with asyncio.timeout(_FETCH_SECONDS), AsyncFileLock(f"{prefix}.lock"):
            if not complete.exists():
                print(
                    "Fetching Valkey, a build of Redis, from conda-forge (once)…", file=sys.stderr
                )
                records = await solve(
                    ["conda-forge"], ["valkey-server>=8"], virtual_packages=VirtualPackage.detect()
                )
                await install(records, prefix, show_progress=sys.stderr.isatty())
                complete.touch()
    except Exception as error:  # rattler's errors share no base class.
        cause = str(error).partition("\n")[0] or "it took too long"
        raise CannotStart(f"Could not fetch Valkey: {cause}. {_OTHER_WAYS}") from None
    return prefix / "bin" / "valkey-server"
