"""When each racer's game is ended for them, unless they move first."""

from collections.abc import Mapping
from typing import NamedTuple

from .protocol.races import Out
from .race import Race, Seat
from .race_scoring import Run

_AWAYS_UNTIL_GONE = 3  # Long enough for a node to restart.


class Deadline(NamedTuple):
    at: int
    reason: Out


def round_ends_at(race: Race) -> int:
    allowed_ms = race.limit_ms or race.timing.longest_ms
    return race.cut_at or race.starts_at + race.stepped_ms + race.outage_ms + allowed_ms


def deadlines(race: Race, runs: Mapping[str, Run], serving_since: int) -> dict[str, Deadline]:
    """For each racer who is still playing. Idleness and absence count from `serving_since`."""
    seats = {seat.player: seat for seat in race.racers}
    playing = {player: run for player, run in runs.items() if not run.ended}
    for_all = [Deadline(round_ends_at(race), "time")]
    if race.is_void(runs):
        for_all.append(Deadline(0, "void"))
    remaining = [(seats[player], run) for player, run in playing.items() if player in seats]
    if remaining and len(playing) < len(runs) and all(_is_absent(seat) for seat, _ in remaining):
        # Those who are done wait for nobody who has gone.
        last_sign = max(
            max(seat.seen_at, run.at + race.stepped_ms if run.moves else 0)
            for seat, run in remaining
        )
        gone_at = max(last_sign, serving_since) + _AWAYS_UNTIL_GONE * race.timing.away_ms
        for_all.append(Deadline(gone_at, "absent"))

    def earliest(player: str, run: Run) -> Deadline:
        if player not in seats:
            return Deadline(0, "left")
        seat = seats[player]
        if race.settled and (seat.pace or race.begins_at):
            return Deadline(0, "decided")  # A bot has no wish to finish, and a rematch is waiting.
        allowed_ms = (not (run.moves or seat.pace) and race.first_move_ms) or race.timing.idle_ms
        return min(
            Deadline(max(run.at + race.stepped_ms, serving_since) + allowed_ms, "idle"), *for_all
        )

    return {player: earliest(player, run) for player, run in playing.items()}


def _is_absent(seat: Seat) -> bool:
    return seat.pace is None and not seat.connected
