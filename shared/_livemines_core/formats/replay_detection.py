"""Which program wrote a replay file, told from its first bytes and not from its name."""

import re
from typing import Literal

ReplayFormat = Literal["AVF", "EVF", "MVF", "RMV"]

PROGRAMS: dict[ReplayFormat, str] = {
    "AVF": "Minesweeper Arbiter",
    "EVF": "Metasweeper",
    "MVF": "Minesweeper Clone",
    "RMV": "Viennasweeper",
}

# After its mines, an AVF file has "[level|", a custom board's size, and the date.
_AVF_STAMP = re.compile(rb"\[[0-3]\|(W\d+H\d+M\d+\|)?\d+\.\d+\.\d+")
_LATEST_EVF = 4
_LEAST_EVF_BYTES = 32
_OLD_MVF_NAME_BYTES = 100


def replay_format(content: bytes) -> ReplayFormat | None:
    """None for anything else, such as an MBF board. The start of a long file is enough."""
    if content.startswith(b"*rmv"):
        return "RMV"
    if content.startswith(b"\x11Minesweeper Clone"):
        return "MVF"
    mbf_length = 4 + 2 * int.from_bytes(content[2:4])
    if len(content) == mbf_length:
        return None
    if _AVF_STAMP.search(content):
        return "AVF"
    if _is_evf(content):
        return "EVF"
    return "MVF" if _is_old_mvf(content, mbf_length) else None


def _is_evf(content: bytes) -> bool:
    """EVF has no magic number, so this checks that the header is plausible."""
    if len(content) < _LEAST_EVF_BYTES:
        return False
    version, _, _, height, width = content[:5]
    mines, cell_pixels = int.from_bytes(content[5:7]), content[7]
    return version <= _LATEST_EVF and 0 < mines < width * height and cell_pixels >= 5


def _is_old_mvf(content: bytes, mbf_length: int) -> bool:
    """Clone before 0.97 wrote an MBF board, mouse events from time 0, and a padded name."""
    board, rest = content[:mbf_length], content[mbf_length:]
    if len(rest) <= _OLD_MVF_NAME_BYTES or len(board) <= 4 or rest[0] > 1:
        return False
    return max(board[4::2]) < board[0] and max(board[5::2]) < board[1]
