"""Who plays whom in a quick match, and how long voids hold a search back."""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

VOIDS_REMEMBERED_MS = 3_600_000

_FIRST_WINDOW = 100
_DOUBLING_MS = 400
_ANYONE_AFTER_MS = 2000
_FIRST_DELAY_MS, _LONGEST_DELAY_MS = 30_000, 600_000


class Seeker(NamedTuple):
    rating: int
    since: int
    player: str
    listed: bool = True
    search: str = ""  # Tells it from another search by the same player.


def window(waited_ms: int) -> float:
    """How far from their own rating a seeker's opponent may be."""
    if waited_ms >= _ANYONE_AFTER_MS:
        return float("inf")
    return _FIRST_WINDOW * 2 ** (max(0, waited_ms) / _DOUBLING_MS)


def pair(seekers: Iterable[Seeker], now: int) -> list[tuple[Seeker, Seeker]]:
    """The nearest two first, as far as the window of whichever has waited longer allows.

    The nearest two are always neighbours in the order of rating, so only those are compared.
    """
    line = sorted(seekers)
    below, above = list(range(-1, len(line) - 1)), list(range(1, len(line) + 1))

    def candidate(low: int, high: int) -> tuple[int, int, int, int]:
        return (
            line[high].rating - line[low].rating,
            min(line[low].since, line[high].since),
            low,
            high,
        )

    candidates = [candidate(low, low + 1) for low in range(len(line) - 1)]
    heapify(candidates)
    pairs, taken = [], set[int]()
    while candidates:
        gap, since, low, high = heappop(candidates)
        if low in taken or high in taken or gap > window(now - since):
            continue
        pairs.append((line[low], line[high]))
        taken |= {low, high}
        low, high = below[low], above[high]
        if low >= 0:
            above[low] = high
        if high < len(line):
            below[high] = low
        if low >= 0 and high < len(line):
            heappush(candidates, candidate(low, high))
    return pairs


def may_seek_at(voids: Sequence[int]) -> int:
    """From the times of recent voids. One is forgiven, and each further one doubles the wait."""
    if len(voids) < 2:
        return 0
    return max(voids) + min(_FIRST_DELAY_MS << (len(voids) - 2), _LONGEST_DELAY_MS)
