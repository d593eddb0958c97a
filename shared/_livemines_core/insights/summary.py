"""One game, reduced to the few figures that Insights keeps."""

from collections.abc import Sequence

from ..coach.clicks import fewest_clicks
from ..events import Event, Header
from ..protocol.insights import Clicks, GameInsight, PartSpent, TimePart
from .losses import careful_play_wins, cause_of
from .moments import Analysis, analyse
from .timing import Charge, Pace

METHOD = 1
"""Raise it when the figures change their meaning, and the stored ones are worked out again."""


def summarise(header: Header, events: Sequence[Event]) -> GameInsight | None:
    """None for a game that is no evidence: a helped one, or one that was given up."""
    analysis = analyse(header, events)
    game, fatal, timing = analysis.game, analysis.fatal, analysis.timing
    won, pace = game.status == "won", timing.pace
    if game.facts.helped or not (won or fatal):
        return None
    cause = cause_of(fatal) if fatal else None
    return GameInsight(
        game=header.id,
        won=won,
        timed_moves=len(timing.waits) if pace else 0,
        timed_ms=sum(wait.ms for wait in timing.waits) if pace else 0,
        progress=game.progress,
        easy_ms=round(pace.usual) if pace else None,
        parts={part: _spent(part, some, pace) for part, some in timing.by_part().items() if pace},
        clicks=_clicks(analysis) if won else None,
        cause=cause,
        fatal_move=fatal.played.number if fatal else None,
        win_allowed=not fatal or (cause != "luck" and careful_play_wins(fatal.played.before)),
    )


def _spent(part: TimePart, charges: list[Charge], pace: Pace) -> PartSpent:
    ms, worst = sum(charge.ms for charge in charges), charges[0]
    if part == "travel":
        variance = (ms / pace.per_cell) ** 2 * pace.per_cell_variance
    else:
        variance = len(charges) * pace.variance
    return PartSpent(
        ms=round(ms),
        variance=round(variance),
        worst_move=worst.move.played.number,
        worst_ms=round(worst.ms),
    )


def _clicks(analysis: Analysis) -> Clicks:
    layout = analysis.game.facts.layout
    assert layout
    return Clicks(
        made=sum(analysis.game.counts),
        fewest=fewest_clicks(layout),
        wasted=sum(move.pattern is None for move in analysis.moves),
        idle_flags=len(analysis.timing.idle_flags),
    )
