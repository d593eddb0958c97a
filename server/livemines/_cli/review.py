"""`livemines review`: the figures of replay files, and the coach's review of each."""

import argparse
import asyncio
import json
import logging
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack
from time import monotonic
from typing import Any

from _livemines_core.coach.review import review
from _livemines_core.durations import in_seconds
from _livemines_core.formats.replay_files import MOST_BYTES, Recording, read_replay
from _livemines_core.game import begin, fold
from _livemines_core.pointer import length_in_cells
from _livemines_core.refusal import Refusal
from _livemines_core.result import result_of
from _livemines_core.stats import difficulty

from .._jobs import solver_pool
from .._replays.reading import read_in_worker
from .insights import print_insights
from .numbers import add_timeout
from .streams import open_input, print_text, until_output_closes
from .subcommands import Subcommands


def add_parser(subcommands: Subcommands) -> None:
    summary = "Print the figures and the coach's review of AVF, EVF, RMV and MVF replays."
    parser = subcommands.add_parser("review", help=summary, description=summary)
    parser.add_argument("files", nargs="+", metavar="FILE", help="- is standard input")
    parser.add_argument(
        "--insights",
        action="store_true",
        help="take the files as one player's games, the oldest first, and say what would gain most",
    )
    parser.add_argument(
        "--json", action="store_true", help="write one JSON object per file, or per size of board"
    )
    add_timeout(parser, "a file")
    parser.set_defaults(run=lambda options: asyncio.run(_run(options)))


async def _run(options: argparse.Namespace) -> int:
    """A file that cannot be read does not stop the others, but sets the exit status."""
    logging.getLogger(solver_pool.__name__).setLevel(logging.ERROR)
    pool = solver_pool.Pool(workers=1, timeout=options.timeout, queue=1, niceness=0)
    status = 0
    async with AsyncExitStack() as stack:
        stack.push_async_callback(pool.close)
        stack.enter_context(until_output_closes())
        if options.insights:
            return await print_insights(pool, options.files, as_json=options.json)
        for name in options.files:
            try:
                with open_input(name) as file:
                    recording = await read_in_worker(pool, read_replay, file.read(MOST_BYTES + 1))
                report = {"file": name} | await pool.run(_report, recording, options.timeout / 2)
            except Refusal as refusal:
                status, report = 1, {"file": name, "error": refusal.message}
            if options.json:
                print(json.dumps(report), flush=True)
            elif "error" in report:
                print(f"livemines: {name}: {report['error']}", file=sys.stderr)
            else:
                print_text(_lines(report))
    return status


def _report(recording: Recording, seconds: float) -> dict[str, Any]:
    header, events, path = recording
    game, deadline = fold(begin(header), events), monotonic() + seconds
    layout = game.facts.layout
    assert layout
    assert header.origin
    board = difficulty(layout, game.opened)
    result = result_of(game, board)
    judged = review(header, events, lambda: monotonic() < deadline)
    return {
        **header.origin.model_dump(),
        **header.size._asdict(),
        "outcome": game.status,
        "time_ms": result.time_ms,
        "bbbv": board.bbbv,
        "bbbv_cleared": board.cleared,
        "bbbv_per_second": result.bbbv_per_second,
        "openings": board.openings,
        "islands": board.islands,
        "clicks": result.clicks,
        "efficiency": result.efficiency,
        "no_flag": result.no_flag,
        "path_cells": round(length_in_cells(path), 1),
        "layout": layout.rows(),
        "review": judged.model_dump(mode="json", exclude_none=True, exclude={"type", "game"}),
    }


def _lines(report: dict[str, Any]) -> Iterator[str]:
    won, speed, judged = report["outcome"] == "won", report["bbbv_per_second"], report["review"]
    yield f"{report['file']}: {report['player'] or 'no name'}, {report['program']}"
    board = "{width}×{height} with {mines} mines".format(**report)
    yield f"  {board}, {'won in' if won else 'lost after'} {in_seconds(report['time_ms'])}"
    figures = (
        f"3BV {report['bbbv']}" if won else "3BV {bbbv_cleared}/{bbbv}".format(**report),
        "" if speed is None else f"3BV/s {speed:.2f}",
        f"clicks {report['clicks']}",
        f"efficiency {report['efficiency']:.0%}",
        f"path {report['path_cells']:.0f} cells",
    )
    yield "  " + ", ".join(filter(None, figures))
    yield f"  {judged['text']}"
    for mark in judged["marks"]:
        x, y = mark["cell"]
        yield f"  {in_seconds(mark['ms']):>9}  row {y + 1}, column {x + 1}: {mark['text']}"
    if not judged["complete"]:
        yield "  The game is too long to judge every move."
