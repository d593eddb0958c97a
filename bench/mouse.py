"""A simulated mouse, and the batches in which a page sends its path.

It never rests, shakes by a sixteenth of a cell, and clicks four times a second. That is more than
the recorded games do.
"""

from bisect import bisect_left
from functools import cache
from random import Random

from _livemines_core.pointer import LEFT, UNITS, Sample, steps_of

_LONGEST_MS = 240_000
_SAMPLE_MS = 30
_SAMPLES_PER_CLICK = 8
_MOST_SAMPLES = 256
_STEP = b"[%d,%d,%d,%d]"


@cache
def mouse(until_ms: int = _LONGEST_MS) -> list[Sample]:
    chance, path = Random(0), []
    x = y = aim_x = aim_y = 8.0 * UNITS
    for tick, ms in enumerate(range(0, until_ms, _SAMPLE_MS)):
        x, y = x + (aim_x - x) / 3 + chance.gauss(0, 1), y + (aim_y - y) / 3 + chance.gauss(0, 1)
        held = LEFT * (tick % _SAMPLES_PER_CLICK >= 5)
        path.append(Sample(ms + chance.randrange(8), round(x), round(y), held))
        if tick % _SAMPLES_PER_CLICK == _SAMPLES_PER_CLICK - 1:
            path.append(path[-1]._replace(ms=ms + chance.randrange(8, _SAMPLE_MS), buttons=0))
            aim_x = min(max(x + chance.gauss(0, 2 * UNITS), 0), 30 * UNITS)
            aim_y = min(max(y + chance.gauss(0, 2 * UNITS), 0), 16 * UNITS)
    return path


@cache
def _steps() -> list[bytes]:
    return [_STEP % step for step in steps_of(mouse())]


def batch(game: str, from_ms: float, until_ms: float) -> bytes | None:
    """The frame with the samples between two readings of the game's clock, if there are any."""
    first, end = (bisect_left(mouse(), (ms,)) for ms in (from_ms, until_ms))
    if (first := max(first, end - _MOST_SAMPLES)) >= end:
        return None
    path = b",".join([_STEP % mouse()[first], *_steps()[first + 1 : end]])
    return b'{"type":"pointer","game":"%s","path":[%s],"keep":true}' % (game.encode(), path)
