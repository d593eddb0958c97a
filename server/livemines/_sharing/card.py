"""What a link's preview says and shows."""

from hashlib import sha256
from typing import NamedTuple

WIDTH, HEIGHT = 1200, 630


class Card(NamedTuple):
    title: str
    description: str
    # The rest is the picture.
    headline: str
    lines: tuple[str, ...] = ()
    name: str = ""
    rows: tuple[str, ...] = ()  # A board, as in `game`.
    table: tuple[tuple[str, str, str], ...] = ()  # In the board's place: a mark, a label, a figure.
    site: str = ""

    @property
    def version(self) -> str:
        return sha256(repr(self).encode()).hexdigest()[:12]
