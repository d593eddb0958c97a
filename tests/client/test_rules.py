"""The page's rules against the server's, on generated games."""

import json
from random import Random

from _livemines_core import view
from _livemines_core.events import ACTIONS, KIND_OF_ACTION, Event, Header
from _livemines_core.game import apply, begin
from _livemines_core.grid import grid_of, indices
from _livemines_core.layout import Layout
from _livemines_core.look_ahead import look_ahead
from _livemines_core.stats import difficulty
from tests.client.test_client_modules import run_node


def generated_game(seed):
    random = Random(seed)
    grid = grid_of(random.randint(1, 10), random.randint(2, 10))
    cells = indices(grid.everything)
    mines = random.sample(cells, 1 + random.randrange(1 + len(cells) // 4))
    layout = Layout(grid, sum(1 << at for at in mines))
    fields = {"level": "custom", "size": layout.size, "bitmap": layout.bitmap().hex()}
    game, steps = begin(Header(format=1, id="g", owner="p", created_at=0, **fields)), []
    while not game.ended and len(steps) < 150:
        action = random.choice(ACTIONS)
        sensible = layout.mines if action == "flag" else layout.safe
        x, y = random.choice(grid.points(sensible if random.random() < 0.9 else grid.everything))
        ahead = view.ahead(layout, look_ahead(layout, game.opened).cells)
        before, game = game, apply(game, Event(KIND_OF_ACTION[action], 0, 0, x, y))
        opened = set(grid.points(game.opened ^ before.opened))
        step = {"move": {"action": action, "x": x, "y": y}, "ahead": ahead}
        step["answerable"] = opened <= {(x, y) for x, y, _ in ahead}
        steps.append(step | {"shown": "".join(view.rows(game)), "status": game.status})
    board = difficulty(layout, game.opened)
    return layout.size._asdict() | {
        "layout": "".join(layout.rows()),
        "steps": steps,
        "difficulty": {"bbbv": board.bbbv, "cleared": board.cleared},
    }


def test_the_page_plays_by_the_servers_rules(tmp_path):
    games = [generated_game(seed) for seed in range(150)]
    assert {"won", "lost"} <= {game["steps"][-1]["status"] for game in games}
    (path := tmp_path / "games.json").write_text(json.dumps(games))
    run_node("--test", "tests/client/rules-against-python.js", env={"GAMES": str(path)})
