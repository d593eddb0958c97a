"""`livemines evaluate`: a solver's win rate on seeded boards, with no server."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any, get_args

from tqdm import tqdm

from _livemines_core.practice import FirstClick, size_named
from _livemines_core.win_rates import paired_difference, wilson_interval

from .._evaluation.games import Run, outcomes
from .._evaluation.worker import BUILT_IN, Worker
from .._failure import CommandFailed
from .numbers import add_timeout, between
from .subcommands import Subcommands

_SOLVER = "FILE.py:FUNCTION"


def add_parser(subcommands: Subcommands) -> None:
    summary = "Score a solver on seeded boards, offline and on all cores."
    parser = subcommands.add_parser("evaluate", help=summary, description=summary)
    add, count = parser.add_argument, between(int, 1, 10**9)
    add(
        "solver",
        nargs="?",
        default=BUILT_IN,
        metavar=_SOLVER,
        help="FUNCTION(rows, mines) returns the (x, y) to reveal (default: the built-in strategy)",
    )
    add(
        "--level",
        default="intermediate",
        help="beginner, intermediate (the default), expert, or a size such as 20x10/35",
    )
    add("--games", type=count, default=1000, metavar="N", help="default: %(default)s")
    add("--seed", type=int, default=0, help="decides the boards (default: 0)")
    add("--start", type=count, default=1, metavar="N", help="begin at this game of the seed")
    add(
        "--first-click",
        choices=get_args(FirstClick),
        default="opening",
        help="whether it opens an area (the default), or is only safe",
    )
    add(
        "--against",
        metavar=_SOLVER,
        help=f"compare with this solver, or with `{BUILT_IN}`, on the same boards",
    )
    add("--save-lost", type=Path, metavar="DIR", help="write each lost game there, as a replay")
    add("--workers", type=between(int, 1, 1024), metavar="N", help="default: one for each core")
    add_timeout(parser, "a move")
    add("--json", action="store_true", help="write one JSON object")
    parser.set_defaults(run=_run)


def _run(options: argparse.Namespace) -> None:
    try:
        size = size_named(options.level)
        if options.save_lost:
            options.save_lost.mkdir(parents=True, exist_ok=True)
    except ValueError as error:
        raise CommandFailed(str(error)) from None
    except OSError as error:
        raise CommandFailed(f"Cannot make {options.save_lost}: {error.strerror}.") from None
    run = Run(options.solver, size, options.first_click, options.seed, options.save_lost)
    if options.against:  # A slip in its name should not come to light only after the first run.
        with Worker(options.against, options.timeout) as worker:
            worker.load()
    won = _games_won(run, options)
    report = _score(len(won), options.games)
    if options.against:
        theirs = _games_won(run._replace(solver=options.against, save_lost=None), options)
        gained, lost = len(won - theirs), len(theirs - won)
        rate, low, high = paired_difference(gained, lost, options.games)
        report["against"] = _score(len(theirs), options.games)
        report["difference"] = {"rate": rate, "low": low, "high": high}
        report["difference"] |= {"gained": gained, "lost": lost}
    print(json.dumps(report) if options.json else _in_words(report, options))


def _games_won(run: Run, options: argparse.Namespace) -> set[int]:
    numbers = range(options.start, options.start + options.games)
    won: set[int] = set()
    # With `disable=None` the bar shows only on a terminal.
    with tqdm(desc=run.solver, total=len(numbers), unit="game", leave=False, disable=None) as bar:
        for played in outcomes(run, numbers, options.workers or _cores(), options.timeout):
            won.update(number for number in played if played[number])
            bar.set_postfix_str(f"won {len(won) / (bar.n + len(played)):.1%}", refresh=False)
            bar.update(len(played))
    return won


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _score(wins: int, games: int) -> dict[str, Any]:
    low, high = wilson_interval(wins, games)
    return {"games": games, "wins": wins, "rate": wins / games, "low": low, "high": high}


def _in_words(report: dict[str, Any], options: argparse.Namespace) -> str:
    score = "{} won {wins:,} of {games:,}: {rate:.2%} (95% interval {low:.2%} to {high:.2%})"
    lines = [
        f"{options.level}, seed {options.seed}, first click {options.first_click}",
        score.format(options.solver, **report),
    ]
    if options.against:
        difference = report["difference"]
        lines += [
            score.format(options.against, **report["against"]),
            "Difference: {rate:+.2%} (95% interval {low:+.2%} to {high:+.2%}). "
            "Only the first won {gained:,}, and only the second {lost:,}.".format(**difference),
        ]
        if difference["low"] <= 0 <= difference["high"]:
            lines.append("These games do not show that either is better.")
    return "\n".join(lines)
