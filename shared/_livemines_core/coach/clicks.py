"""A board's fewest clicks, from ms_toollib. Call it in a worker process."""

import ms_toollib

from ..layout import Layout


def fewest_clicks(layout: Layout) -> int:
    """ZiNi: what a greedy player needs who sees the mines, and chords wherever it pays."""
    # Its stub asks for a second argument, which the function does not take.
    return ms_toollib.cal_zini(layout.numbers())  # type: ignore[call-arg]
