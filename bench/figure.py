"""One line of the table."""

from collections.abc import Sequence
from typing import NamedTuple

HEAD = "| What | Measured | Baseline | Ratio | Goal |\n|---|---|---|---|---|"


class Spoiled(Exception):
    """The run did not do what it was meant to measure, so it has no figure."""


class Figure(NamedTuple):
    what: str
    measured: str
    baseline: str = ""
    ratio: float | None = None
    goal: str = ""
    met: bool = True

    def line(self) -> str:
        ratio = self.ratio
        shown = "" if ratio is None else f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×"
        goal = self.goal and f"{self.goal}: {'met' if self.met else '**missed**'}"
        return f"| {self.what} | {self.measured} | {self.baseline} | {shown} | {goal} |"


def at_most(most: float, what: str, measured: str, baseline: str, ratio: float) -> Figure:
    return Figure(what, measured, baseline, ratio, f"≤ {most:g}×", ratio <= most)


def under(limit: float, what: str, seconds: float, baseline_name: str, baseline: float) -> Figure:
    """A time whose goal is a time. It still gets a ratio, to compare machines by."""
    against = f"{baseline_name} {duration(baseline)}"
    goal = f"< {limit * 1000:g} ms"
    return Figure(what, duration(seconds), against, seconds / baseline, goal, seconds < limit)


def duration(seconds: float) -> str:
    if seconds < 0.9995e-3:
        return f"{seconds * 1e6:.3g} µs"
    return f"{seconds * 1e3:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def percentile(samples: Sequence[float], percent: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(len(samples) * percent / 100))]
