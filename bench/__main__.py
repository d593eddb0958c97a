"""Measure livemines and print a Markdown table. Exits with 1 if a goal is missed."""

import argparse
import gc
import resource
import shutil
import sys
from collections.abc import AsyncIterator, Callable
from functools import partial
from time import monotonic

import uvloop

from .figure import HEAD, Figure, Spoiled
from .lab import Lab, open_lab
from .machine import describe_machine
from .rows import (
    archive_reads,
    archiving,
    churn,
    client,
    clubs,
    crowd,
    event,
    export,
    insights,
    live_list,
    lone,
    look_ahead,
    mixed,
    move_cost,
    no_guess,
    other_node,
    paced,
    pairing,
    pointer,
    puzzles,
    rankings,
    rebuild,
    scaling,
    stalled,
    stalls,
    storage,
    viewers,
    win_rate,
)

_ROWS: dict[str, Callable[[Lab], AsyncIterator[Figure]]] = {
    "move": move_cost.on_single_redis,
    "cluster": move_cost.on_cluster,
    "large-board": move_cost.on_the_largest_board,
    "ahead": look_ahead.on_the_wire,
    "ahead-page": look_ahead.in_the_page,
    "lone": lone.round_trip,
    "crowd": crowd.spectators,
    "pointer": pointer.before_a_crowd,
    "pointer-storage": pointer.stored,
    "other-node": other_node.spectator_lag,
    "paced": paced.latency,
    "event": event.full_round,
    "still-race": event.standing_still,
    "mixed": mixed.on_one_core,
    "half": partial(mixed.on_one_core, share=0.5),
    "quarter": partial(mixed.on_one_core, share=0.25),
    "twice": mixed.twice,
    "export": export.beside_moves,
    "viewers": viewers.of_a_ranking,
    "stalled": stalled.memory,
    "scaling": scaling.tenfold,
    "churn": churn.memory_level,
    "storage": storage.per_game,
    "archiving": archiving.pace_and_size,
    "rebuild": rebuild.tenfold,
    "left": storage.per_player_who_left,
    "archive-reads": archive_reads.among_a_million,
    "rankings": rankings.top_and_own_rank,
    "clubs": clubs.with_a_year_of_weeks,
    "pairing": pairing.tenfold,
    "insights": insights.hundred_games,
    "live": live_list.uncached,
    "stalls": stalls.longest,
    "no-guess": no_guess.first_click,
    "hard": no_guess.hard_first_click,
    "puzzles": puzzles.next_puzzle,
    "client": client.paint_and_size,
    "guess": win_rate.costs,
    "win-rate": win_rate.win_rates,
}
_ONLY_BY_NAME = ("ahead", "ahead-page", "client", "win-rate")
_OPEN_FILES = 16_384


async def _run(names: list[str]) -> bool:
    all_met = True
    for name in names:
        began = monotonic()
        try:
            async with open_lab() as lab:
                async for figure in _ROWS[name](lab):
                    print(figure.line(), flush=True)
                    all_met &= figure.met
        except (Spoiled, TimeoutError) as error:
            print(Figure(name, f"**no figure**: {str(error) or 'It timed out.'}").line())
            all_met = False
        print(f"{name}: {monotonic() - began:.0f} s", file=sys.stderr)
        gc.collect()
    return all_met


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    choices = f"{', '.join(_ROWS)} (default: all but {', '.join(_ONLY_BY_NAME)})"
    parser.add_argument("rows", nargs="*", metavar="ROW", help=choices)
    names = parser.parse_args().rows or [name for name in _ROWS if name not in _ONLY_BY_NAME]
    if unknown := set(names) - set(_ROWS):
        parser.error(f"there is no row {min(unknown)!r}. Choose from: {', '.join(_ROWS)}")
    if not shutil.which("redis-server"):
        parser.error("redis-server must be on PATH")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))
    except ValueError:
        parser.error(f"{_OPEN_FILES} open files are needed, and the hard limit is {hard}")

    gc.disable()  # A pause in the load generator would be blamed on the server.
    began = monotonic()
    print(describe_machine(), HEAD, sep="\n\n", flush=True)
    all_met = uvloop.run(_run(names))
    print(f"\nThat took {monotonic() - began:.0f} s.")
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
