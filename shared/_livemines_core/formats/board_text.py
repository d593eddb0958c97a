"""The one reader of boards and positions, as people type them and other programs write them."""

import json
import re
from contextlib import suppress
from io import BufferedReader, BytesIO, TextIOWrapper
from typing import NamedTuple

from ..layout import Layout
from ..refusal import Refusal
from ..text import Text
from .mbf import has_mbf_length, read_mbf
from .notations import Drawing, clean_lines, read_drawing
from .replay_detection import replay_format
from .rows import board_of, not_a_position, position_of, refusal

_HEX_BYTES = re.compile(r"(?:[0-9A-Fa-f]{2}\s*){4,}")


class Contents(NamedTuple):
    """What a text holds. Asking for what it does not hold is refused with what it does."""

    drawing: Drawing
    mbf: bytes | None = None
    """The text as hex bytes, if it may be that."""

    @property
    def mine_counts(self) -> set[int]:
        return self.drawing.mine_counts

    def board(self) -> Layout:
        if self.mbf is not None:
            return read_mbf(self.mbf)
        layout = board_of(self.drawing.board)
        if wrong := self.mine_counts - {layout.size.mines}:
            raise refusal(
                Text(
                    "formats.wrong_count",
                    "The text gives {stated} as its mine count, but its rows have {found}.",
                    stated=min(wrong),
                    found=layout.size.mines,
                )
            )
        return layout

    def position(self) -> list[str]:
        if self.mbf is not None:
            # F and 10 are hex too. Rows with a flag or a covered cell are tried as a position.
            if set("".join(self.drawing.position)) & set("Ff#"):
                with suppress(Refusal):
                    return position_of(self.drawing.position)
            read_mbf(self.mbf)
            raise not_a_position()
        return position_of(self.drawing.position)


def read_text(text: str) -> Contents:
    lines = clean_lines(text)
    drawing = read_drawing(lines)
    if not drawing.board:
        raise refusal(Text("formats.empty", "The text is empty: it has no board or position."))
    return Contents(drawing, _as_hex(lines))


def read_layout(text: str) -> Layout:
    return read_text(text).board()


def as_text(source: BufferedReader) -> TextIOWrapper:
    """UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    return TextIOWrapper(source, json.detect_encoding(source.peek(4)[:4]), errors="replace")


def read_file(content: bytes) -> Contents:
    """An MBF file, or text."""
    text = as_text(BufferedReader(BytesIO(content))).read()
    # Text has no character below a tab, and an MBF file has one among its small numbers.
    if replay_format(content) or min(text, default="\t") < "\t":
        return Contents(Drawing([], [], set()), content)
    return read_text(text)


def _as_hex(lines: list[str]) -> bytes | None:
    """Rows of digits also look like hex, so it takes the right length, or spaced-out bytes."""
    if not _HEX_BYTES.fullmatch(text := " ".join(lines)):
        return None
    content = bytes.fromhex(text)
    in_pairs = len(text.split()) == len(content) and " " in lines[0]
    return content if any(content) and (in_pairs or has_mbf_length(content)) else None
