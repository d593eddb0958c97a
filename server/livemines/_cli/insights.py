"""`livemines review --insights`: what one player's replay files say together."""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence

from _livemines_core.formats.replay_files import MOST_BYTES, read_replay
from _livemines_core.insights.report import report_on
from _livemines_core.insights.summary import summarise
from _livemines_core.levels import Size
from _livemines_core.protocol.insights import GameInsight, Report
from _livemines_core.refusal import Refusal

from .._jobs.solver_pool import Pool
from .._replays.reading import read_in_worker
from .streams import open_input, print_text

_CHANGES = {
    "better": "That is falling.",
    "worse": "That is rising.",
    "steady": "There is no clear change.",
    None: "",
}


async def print_insights(pool: Pool, names: Sequence[str], *, as_json: bool) -> int:
    """A report for each size of board. A file that cannot be read sets the exit status."""
    by_size: dict[Size, list[GameInsight]] = defaultdict(list)
    seen: set[int] = set()
    status = 0
    for name in names:
        try:
            with open_input(name) as file:
                content = file.read(MOST_BYTES + 1)
            header, events, _ = await read_in_worker(pool, read_replay, content)
            insight = await pool.run(summarise, header.model_copy(update={"id": name}), events)
        except Refusal as refusal:
            status = 1
            print(f"livemines: {name}: {refusal.message}", file=sys.stderr)
            continue
        if insight and hash(content) not in seen:  # A copy of a game is no more evidence.
            seen.add(hash(content))
            by_size[header.size].append(insight)
    for size, games in by_size.items():
        report = report_on(games)
        if as_json:
            print(json.dumps(size._asdict() | report.model_dump(mode="json", exclude_none=True)))
        else:
            print_text(_lines(size, report))
    return status


def _lines(size: Size, report: Report) -> Iterator[str]:
    games, needed = report.games, report.games_needed
    yield f"{size.width}×{size.height} with {size.mines} mines: {games} game{'s' * (games != 1)}"
    if needed:
        yield f"  Advice takes {needed} more game{'s' * (needed != 1)}."
    elif not report.findings:
        yield "  No one thing stands out."
    for place, finding in enumerate(report.findings, 1):
        yield f"  {place}. {finding.text} {_CHANGES[finding.change]}".rstrip()
        for example in finding.examples:
            yield f"       {example.game}, move {example.move + 1}"
    if report.easy_ms is not None:
        yield f"  An easy move takes {report.easy_ms / 1000:.2f} s. Beyond that, each game spends:"
    for cost in report.costs:
        if cost.ms_per_game >= 5:
            yield f"  {cost.ms_per_game / 1000:8.2f} s  {cost.part}"
    if clicks := report.clicks:
        yield (
            f"  Clicks in a win: {clicks.made:.0f}, against the fewest of {clicks.fewest:.0f}. "
            f"Doing nothing: {clicks.wasted:.0f}. Flags with no chord: {clicks.idle_flags:.0f}."
        )
    yield f"  Won {report.wins}; luck allowed {report.wins_allowed}."
    if report.deaths:
        causes = (f"{it.cause.replace('_', ' ')} {it.games}" for it in report.deaths)
        yield f"  Lost to: {', '.join(causes)}."
