"""Playing a run of seeded games on all cores."""

import random
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from _livemines_core.events import Event, Header, Kind
from _livemines_core.formats.evf import write_evf
from _livemines_core.levels import Size
from _livemines_core.practice import FirstClick, Practice

from .._failure import CommandFailed
from .solver import SolverFault, failure
from .worker import BUILT_IN, Solver, Worker, first_done

_MOST_GAMES_A_JOB = 20
_REPLAYED_MOVE_MS = 200


class Run(NamedTuple):
    solver: str
    size: Size
    first_click: FirstClick
    seed: int
    save_lost: Path | None = None


def outcomes(run: Run, numbers: range, workers: int, timeout: float) -> Iterator[dict[int, bool]]:
    """Whether each game was won, by its number, a few at a time."""
    step = min(len(numbers) // (50 * workers) + 1, _MOST_GAMES_A_JOB)
    jobs = (numbers[first : first + step] for first in range(0, len(numbers), step))
    with ExitStack() as stack:
        busy = []
        for _, job in zip(range(workers), jobs, strict=False):
            busy.append(stack.enter_context(Worker(run.solver, timeout)))
            busy[-1].begin(play, run, job)
        while busy:
            worker = first_done(busy)
            try:
                yield worker.result()
            except SolverFault as fault:
                game = worker.whereabouts.game
                repeat = f"--seed {run.seed} --start {game} --games 1"
                where = f"It was in game {game} of seed {run.seed} ({repeat})"
                raise failure(run.solver, fault, where, worker.rows, run.size.mines) from None
            if following := next(jobs, None):
                worker.begin(play, run, following)
            else:
                busy.remove(worker)


def play(solver: Solver, run: Run, numbers: range) -> dict[int, bool]:
    won = {}
    for number in numbers:
        solver.whereabouts.game = number
        # A solver that draws from `random` then plays the same game on any number of cores.
        random.seed(f"{run.seed} {number}")
        game = Practice(run.size, run.first_click, run.seed, number)
        if (run.solver, run.first_click) == (BUILT_IN, "safe"):
            game.reveal(0, 0)  # With no opening promised, a corner is likeliest to give one.
        while not game.ended:
            for x, y in solver.reveals(game.rows, run.size.mines):
                if game.rows[y][x] == "#":
                    game.reveal(x, y)
        won[number] = game.status == "won"
        if run.save_lost and not won[number]:
            _save(game, run.solver.rpartition(":")[2], run.save_lost)
    return won


def _save(game: Practice, player: str, folder: Path) -> None:
    assert game.layout
    bitmap = game.layout.bitmap().hex()
    header = Header(
        format=1, id="", owner="", created_at=0, level="custom", size=game.size, bitmap=bitmap
    )
    events = [
        Event(Kind.REVEAL, move * _REPLAYED_MOVE_MS, 0, x, y)
        for move, (x, y) in enumerate(game.moves)
    ]
    content = write_evf(header, events, [], player, f"livemines {version('livemines')}")
    file = folder / f"{player}-seed{game.seed}-game{game.number}.evf"
    try:
        file.write_bytes(content)
    except OSError as error:
        raise CommandFailed(f"Cannot write {file}: {error.strerror}.") from None
