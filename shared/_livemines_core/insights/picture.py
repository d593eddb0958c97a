"""One game's time, as the replay draws it."""

from collections.abc import Callable, Sequence

from ..coach.odds import odds_of
from ..coach.position import reduced, union
from ..coach.proof import easiest_proof
from ..coach.sentences import fields
from ..coach.wording import reason_of
from ..events import Event, Header
from ..protocol.coach import Reason
from ..protocol.insights import CostlyMove, GameCost, Moment, TimeSpent
from .moments import MOST_SLOW, analyse
from .reading import ReadMove, counted_proof, hardest, proof_of
from .timing import Charge
from .wording import moment_text


def time_spent(header: Header, events: Sequence[Event], in_time: Callable[[], bool]) -> TimeSpent:
    if header.rules.shared:  # A wait between two players' moves is nobody's.
        return TimeSpent(game=header.id, costs=[], moves=[], moments=[])
    analysis = analyse(header, events, in_time)
    pace, parts = analysis.timing.pace, analysis.timing.by_part()
    costs = [GameCost(part=part, ms=round(sum(it.ms for it in parts[part]))) for part in parts]
    slow = analysis.slow()[:MOST_SLOW]
    worst = [some[0] for some in parts.values() if some[0].ms >= 1 and some[0] not in slow]
    return TimeSpent(
        game=header.id,
        easy_ms=round(pace.usual) if pace else None,
        costs=sorted((cost for cost in costs if cost.ms > 0), key=lambda cost: -cost.ms),
        moves=[_costly(charge) for charge in analysis.timing.charges if charge.ms >= 1],
        moments=[_moment(it, slow=True) for it in slow] + [_moment(it, slow=False) for it in worst],
        complete=analysis.complete,
    )


def _costly(charge: Charge) -> CostlyMove:
    move = charge.move.played
    return CostlyMove(
        move=move.number,
        cell=move.point,
        ms=move.ms,
        waited_ms=charge.waited_ms,
        part=charge.part,
        cost_ms=round(charge.ms),
    )


def _moment(charge: Charge, *, slow: bool) -> Moment:
    return Moment(
        **dict(_costly(charge)),
        slow=slow,
        reason=_reason(charge.move) if charge.part == charge.move.pattern else None,
        **fields(text=moment_text(charge.part, round(charge.ms))),
    )


def _reason(move: ReadMove) -> Reason | None:
    """The move's own proof where the coach has words for it, or else a safe move that was there."""
    position = move.played.position()
    proof = proof_of(move, reduced(position.clues, 0, move.known)) or counted_proof(move)
    if (
        not proof
        or proof[-1].pattern == "counter"
        or (proof[-1].pattern == "deep" and move.is_flag)
    ):
        safe = odds_of(position).safe
        near = move.played.point
        return reason_of(position, easiest_proof(position, safe, near)) if safe else None
    # The coach words a proof by its first step, and the one that took the time is the hardest.
    step = hardest(proof)
    reason = reason_of(position, [step])
    mines = move.known | union(other.mines for other in proof[: proof.index(step)])
    around = position.grid.spread(union(1 << clue.at for clue in step.clues))
    reason.known = position.grid.points(mines & around)
    return reason
