import json
import re
import shlex
import sys
from hashlib import shake_256

import pytest

from _livemines_core.formats.replay_files import read_replay
from _livemines_core.game import begin, fold
from _livemines_core.levels import LEVELS
from _livemines_core.practice import Practice
from _livemines_core.win_rates import paired_difference, wilson_interval
from tests.core.coach.brute_force import around
from tests.support.processes import output_of, run_livemines
from tests.support.programs import ROOT

MANUAL = (ROOT / "docs/bots.md").read_text()
SOLVER = re.search(r"```python\n(.*?)```", MANUAL, re.S)[1]


def dealt(first_click, seed, number, click):
    game = Practice(LEVELS["beginner"], first_click, seed, number)
    game.reveal(*click)
    return game


@pytest.mark.parametrize("first_click", ["opening", "safe"])
def test_a_seed_gives_the_boards_that_the_manual_describes(first_click):
    """Published results rely on this recipe, so neither side of this test may change."""
    for seed, number in ((0, 1), (-7, 2), (10**30, 999)):
        stream = shake_256(f"{seed} {number}".encode()).digest(8 * 81)
        cells = [(x, y) for y in range(9) for x in range(9)]
        cells.sort(key=lambda cell: stream[8 * (cell[1] * 9 + cell[0]) :][:8])
        spared = {cells[0]} | (around(cells[0]) if first_click == "opening" else set())
        game = dealt(first_click, seed, number, cells[0])
        mines = [cell for cell in cells if cell not in spared][:10]
        assert set(game.grid.points(game.layout.mines)) == set(mines)


def test_the_intervals_have_their_textbook_values():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert wilson_interval(20, 20)[1] == 1
    assert paired_difference(1, 7, 21) == pytest.approx((-0.2857, -0.493, -0.029), abs=1e-3)


@pytest.mark.slow
async def test_the_manuals_solver_scores_what_it_shows(tmp_path):
    (tmp_path / "solver.py").write_text(SOLVER)
    command, shown = re.search(r"\$ livemines (evaluate .*?)\n(.*?)```", MANUAL, re.S).groups()
    assert len(SOLVER.splitlines()) <= 20
    assert (await run_livemines(*shlex.split(command), cwd=tmp_path)).stdout == shown


@pytest.mark.slow
async def test_a_run_repeats_on_any_cores_and_its_lost_games_replay(tmp_path):
    (tmp_path / "solver.py").write_text("print('Loaded.')\n" + SOLVER)
    command = "evaluate solver.py:solve --level beginner --games 12 --seed 5 --first-click safe"
    one, two = [
        await run_livemines(*command.split(), "--json", *more, cwd=tmp_path)
        for more in (("--workers", "1"), ("--workers", "2", "--save-lost", "lost"))
    ]
    score = json.loads(one.stdout)
    assert (score, list(score)) == (
        json.loads(two.stdout),
        ["games", "wins", "rate", "low", "high"],
    )
    assert 0 < score["low"] < score["rate"] == score["wins"] / 12 < score["high"] < 1
    files = list((tmp_path / "lost").iterdir())
    assert len(files) == 12 - score["wins"]
    for file in files:
        header, events, _ = read_replay(file.read_bytes())
        game, number = fold(begin(header), events), int(file.stem.rpartition("game")[2])
        board = dealt("safe", 5, number, (events[0].x, events[0].y)).layout
        assert (game.status, game.facts.layout.mines) == ("lost", board.mines)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("return 1 / 0", 'raised an exception:\nTraceback (most recent call last):\n  File "'),
        ("return sum(itertools.count())", "gave no answer within 2 s"),
        ("os._exit(3)", "ended its process, with status 3"),
        ("return 4, 4", "returned (4, 4), which is not covered"),
        ("return -1, 0", "returned (-1, 0), which is off the board"),
        ("return None", "returned None, which is not an (x, y)"),
    ],
)
async def test_a_fault_is_named_with_its_seed_and_position(tmp_path, fault, said):
    (tmp_path / "bad.py").write_text(
        "import itertools, os\ndef f(rows, mines):\n"
        f"    if rows[4][4] == '#':\n        return 4, 4\n    {fault}\n"
    )
    flags = "--level beginner --seed 9 --start 7 --workers 1" + " --timeout 2" * ("within" in said)
    done = await run_livemines("evaluate", "bad.py:f", *flags.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith(f"livemines: bad.py:f {said}")
    assert "game 7 of seed 9" in done.stderr
    assert done.stderr.splitlines()[-10:] == ["mines: 10", *dealt("opening", 9, 7, (4, 4)).rows]


async def test_neither_the_client_nor_evaluate_loads_the_server():
    program = """
import sys, livemines.client, livemines._cli.main as command
sys.argv = "livemines evaluate --level beginner --games 1".split()
try:
    command.main()
finally:
    print(*sys.modules)
"""
    modules = (await output_of(sys.executable, "-c", program)).splitlines()[-1].split()
    ours = {name.split(".")[1] for name in modules if name.startswith("livemines.")}
    assert ours == {"client", "_link", "_cli", "_evaluation", "_failure"}
    assert not {"redis", "fastapi", "sqlalchemy", "uvicorn"} & set(modules)
