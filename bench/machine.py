"""What the figures were measured on."""

import platform
import re
import subprocess
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import psutil


def describe_machine() -> str:
    processor = platform.machine()
    with suppress(OSError, IndexError):
        processor = re.findall(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())[0]
    redis = subprocess.check_output(["redis-server", "--version"], text=True)
    return (
        f"{psutil.cpu_count()} cores of {processor}, {psutil.virtual_memory().total / 2**30:.0f} "
        f"GiB, {platform.system()}, Python {platform.python_version()}, "
        f"Redis {redis.partition('v=')[2].split()[0]}, "
        f"websockets {version('websockets')}, uvloop {version('uvloop')}"
    )
