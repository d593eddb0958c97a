"""Identifiers and secrets."""

from base64 import b32encode
from hashlib import sha256
from secrets import token_bytes


def _spell(raw: bytes) -> str:
    return b32encode(raw).decode().lower()[:13]


def new_id() -> str:
    """65 random bits, so that a link to an unlisted game cannot be guessed."""
    return _spell(token_bytes(10))


def derived_id(*parts: str) -> str:
    """The same id on every node, for something that must exist only once."""
    return _spell(sha256("\n".join(parts).encode()).digest()[:10])


def digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
