"""Boards as people type and paste them."""

from ..layout import Layout
from ..refusal import Refusal

_NOISE = dict.fromkeys(map(ord, "\ufeff\u200b"))


def text_rows(text: str) -> list[str]:
    """The rows of a typed board, without blank lines, white space or a byte-order mark."""
    # Word processors turn three dots into an ellipsis as one types.
    lines = text.translate(_NOISE).replace("…", "...").splitlines()
    return [row for line in lines if (row := "".join(line.split()))]


def read_layout(text: str) -> Layout:
    if not (rows := text_rows(text)):
        raise Refusal("bad_message", "The text is empty: type rows of * (mine) and . (safe).")
    return Layout.from_rows(rows)
