"""A board's fewest clicks, from ms_toollib. Call it in a worker process."""

import ms_toollib

from ..layout import Layout


def fewest_clicks(layout: Layout) -> int:
    """ZiNi: what a greedy player needs who sees the mines, and chords wherever it pays."""
    clicks: int = ms_toollib.cal_zini(layout.numbers())
    return clicks
