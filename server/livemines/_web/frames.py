"""The one kind of websocket frame that nearly all traffic is: short, whole text (RFC 6455, 5.2)."""

from websockets.frames import TEXT, Frame, apply_mask  # type: ignore[attr-defined]

_WHOLE_TEXT = 0x81
_MASKED = 0x80
_LONGER = 126  # From this length on, two bytes follow that give it.
_MUCH_LONGER = 65_536  # And from this one, eight.


def text_frame(text: bytes) -> bytes:
    """As a server sends it."""
    if _LONGER <= (length := len(text)) < _MUCH_LONGER:
        return b"%c%c%b%b" % (_WHOLE_TEXT, _LONGER, length.to_bytes(2), text)
    return Frame(TEXT, text).serialize(mask=False)


def unmask_short_text(data: bytes) -> bytes | None:
    """The text, if `data` is exactly one such frame from a client."""
    length = len(data) - 6
    if 0 < length < _LONGER and data[0] == _WHOLE_TEXT and data[1] == _MASKED | length:
        return apply_mask(data[6:], data[2:6])
    return None


def size_of(frame: Frame) -> int:
    """The bytes in which a client sent it."""
    length = len(frame.data)
    return length + (6 if length < _LONGER else 8 if length < _MUCH_LONGER else 14)
