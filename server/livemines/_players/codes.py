"""Device codes and recovery keys: secrets that people copy by hand."""

import re
import unicodedata
from secrets import choice

from .._redis.caller import Caller
from .._redis.ids import digest
from .._redis.keys import spread

CODE_LENGTH, KEY_LENGTH = 8, 24
CODE_MS = 600_000
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # Nothing that is misread as another.


def new_code(length: int) -> str:
    return "-".join("".join(choice(_LETTERS) for _ in range(4)) for _ in range(length // 4))


def as_issued(typed: str) -> str:
    """Without spaces and full-width forms. Only the releases' keys have a dot, and a case."""
    plain = "".join(unicodedata.normalize("NFKC", typed).split())
    return plain if "." in plain else re.sub(r"[^A-Z0-9]", "", plain.upper())


def digest_of(typed: str) -> str:
    return digest(as_issued(typed))


def _keys(code: str, attempt: str | None) -> list[str]:
    """Where a device code waits, and where it moves to once an attempt has used it."""
    unused = spread("code", code)
    return [unused, f"{unused}:{attempt}"] if attempt else [unused]


class DeviceCodes:
    """Each code and attempt is given as its digest."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    async def offer(self, code: str, player: str) -> None:
        await self._caller.run(("SET", spread("code", code), player, "PX", CODE_MS))

    async def holder(self, code: str, attempt: str | None) -> str | None:
        """Whose code it is, if it is unused or was used by this same attempt."""
        holders = await self._caller.run(*(("GET", key) for key in _keys(code, attempt)))
        return next((holder.decode() for holder in holders if holder), None)

    async def use(self, code: str, attempt: str | None) -> bool:
        """False if someone else was first."""
        if attempt is None:
            return bool(await self._caller.get("DEL", spread("code", code)))
        unused, used = _keys(code, attempt)
        await self._caller.run_if_exists(unused, ("RENAME", unused, used))
        return bool(await self._caller.get("EXISTS", used))
