"""A game's time, as text."""


def in_seconds(ms: int) -> str:
    """Cut off, not rounded, as on the page."""
    return f"{ms // 1000}.{ms % 1000 // 10:02} s"
